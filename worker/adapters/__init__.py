"""The two back ends behind `worker.ports`. Only `worker.bootstrap` chooses between them."""
