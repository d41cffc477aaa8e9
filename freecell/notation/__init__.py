"""Boards, cards and moves as people and programs write them."""

from freecell.notation.board import read_board, write_board
from freecell.notation.piles import Layout, Reading
from freecell.notation.standard import replay, write_move, write_moves
