"""Boards, cards and moves as people and programs write them."""

from freecell.notation.board import read_board, write_board
from freecell.notation.piles import Layout, Reading
from freecell.notation.spelling import read_card
from freecell.notation.standard import write_move, write_moves

__all__ = [
    "Layout",
    "Reading",
    "read_board",
    "read_card",
    "write_board",
    "write_move",
    "write_moves",
]
