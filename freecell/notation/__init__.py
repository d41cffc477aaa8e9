"""Boards, cards and moves as people and programs write them."""

from freecell.notation.board import read_board, write_board
from freecell.notation.caveats import Caveat
from freecell.notation.dialects import ReadAs, replay
from freecell.notation.piles import Layout, Reading
from freecell.notation.standard import Dialect, write_move, write_moves
from freecell.notation.verification import Verification, verify
