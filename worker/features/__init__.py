"""The service's features, the same on both back ends. Each submits its own jobs and runs them."""
