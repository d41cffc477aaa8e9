"""The rules of the game: cards, positions, moves and deals. The solver is elsewhere."""
