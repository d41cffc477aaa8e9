"""What is stored, and the two stores. Only `worker.bootstrap` chooses between them."""
