"""Checks a win by replaying it on plain piles of cards.

The referee shares no code or data structures with the search, so a bug in one cannot hide a bug in
the other.
"""
