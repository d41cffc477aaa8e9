"""Benchmarks the engine against Freecell Solver: `make bench`."""
