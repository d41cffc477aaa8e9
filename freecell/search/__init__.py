"""Runs the kernel within a limit, and checks what it finds."""
