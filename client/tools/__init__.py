"""What `make js` runs. None of it is shipped."""
