"""What the service's answers cost: `python -m benchmarks.service`."""
