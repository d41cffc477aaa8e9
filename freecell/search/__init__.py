"""Runs the compiled search within a limit, and has the referee check every win."""
