"""The compiled search, and the translation between its numbers and the game's objects."""
