"""Messages and their translations. This package knows nothing about the game."""
