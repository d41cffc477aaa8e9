"""The rules: cards, positions, moves and deals. Nothing here searches."""
