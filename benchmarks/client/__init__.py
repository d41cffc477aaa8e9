"""Measures the JavaScript package against the library and the server."""
