"""The two ways to wake a worker. Only `worker.bootstrap` chooses between them."""
