"""The service under load and faults: `python -m benchmarks.load`. See docs/performance.md."""
