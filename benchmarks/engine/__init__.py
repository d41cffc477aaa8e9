"""The engine beside Freecell Solver, in one run: `make bench`."""
