"""The `freecell` command. It needs no server."""

from freecell.cli.app import main

__all__ = ["main"]
