"""The compiled search, its weights, and the conversion of game objects to and from its numbers."""
