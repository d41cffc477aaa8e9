"""Compares today's answers with those of a release."""

REWORDED = {"Положите Q♦ J♠ 10♦ на короля ♣": "Положите даму ♦, валета ♠ и 10♦ на короля ♣"}
"""Russian now names a run's court cards in words."""


def contains(answer, released):
    """Whether `answer` has all that `released` has. Later releases may add fields."""
    if isinstance(released, dict):
        return all(name in answer and contains(answer[name], released[name]) for name in released)
    if isinstance(released, list):
        return len(answer) == len(released) and all(map(contains, answer, released))
    return answer in (released, REWORDED.get(released, released))
