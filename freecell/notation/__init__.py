"""Reads and writes boards, cards and moves in the forms that people and programs use."""

from freecell.notation.board import write_board
from freecell.notation.dialects import ReadAs, replay
from freecell.notation.input_warnings import Caveat
from freecell.notation.piles import Layout, Reading
from freecell.notation.standard import Dialect, write_move, write_moves
from freecell.notation.verification import Verification, verify

__all__ = [
    "Caveat", "Dialect", "Layout", "ReadAs", "Reading", "Verification", "replay", "verify",
    "write_board", "write_move", "write_moves",
]  # fmt: skip
