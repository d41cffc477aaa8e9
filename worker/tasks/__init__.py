"""What the service does, whichever back end it runs on."""
