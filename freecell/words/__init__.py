"""Sentences, and the languages that they are put into. It knows nothing of the game."""
