"""Replays a win on plain piles of cards. It shares no code or representation with the search."""
