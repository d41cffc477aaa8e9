"""A reference solver that tries every move from every position and prunes nothing.

It shares no code with the product. A card is (rank, suit), where suits 0 and 3 are black. A state
is (columns, cells, foundations).
"""

from collections import deque

POLICIES = {
    "off": lambda *_: False,
    "aces": lambda rank, *_: rank == 1,
    "aces_and_twos": lambda rank, *_: rank <= 2,
    "safe": lambda rank, other, _: rank <= 2 or other >= rank - 1,
    "two_ahead": lambda rank, other, twin: other >= rank - 2 and twin >= rank - 3,
    "safe_or_two_ahead": lambda *card: POLICIES["safe"](*card) or POLICIES["two_ahead"](*card),
    "all": lambda *_: True,
}
LIMITS = {
    "standard": lambda free, empty: (free + 1) * 2**empty,
    "linear": lambda free, empty: (free + 1) * (empty + 1),
    "additive": lambda free, empty: free + empty + 1,
    "cells": lambda free, _: free + 1,
    "single": lambda *_: 1,
    "unlimited": lambda *_: 52,
}
BLACK = (True, False, False, True)


class TooLargeError(Exception):
    pass


class BruteForce:
    def __init__(self, rules):
        self.rules = rules
        self.by_suit = rules.build == "suit"
        self.kings_only = rules.empty_columns == "kings"
        takes_all = self.by_suit and ("safe" in rules.autoplay or "ahead" in rules.autoplay)
        self.policy = POLICIES["all" if takes_all else rules.autoplay]

    def state_of(self, position):
        columns = [
            tuple((card.rank, card.suit_index) for card in pile) for pile in position.columns
        ]
        cells = [(card.rank, card.suit_index) for card in position.cells if card]
        if not self.rules.autoplay_at_start:
            return tuple(sorted(columns)), tuple(sorted(cells)), tuple(position.foundations)
        return self._after_autoplay(columns, cells, list(position.foundations))

    def fewest_moves(self, position, max_states):
        """The length of the shortest win, or None. Raises `TooLargeError` beyond `max_states`."""
        start = self.state_of(position)
        distances, queue = {start: 0}, deque([start])
        while queue:
            state = queue.popleft()
            if min(state[2]) == 13:
                return distances[state]
            for child in self.children(state):
                if child not in distances:
                    distances[child] = distances[state] + 1
                    queue.append(child)
            if len(distances) > max_states:
                raise TooLargeError
        return None

    def reachable(self, position, max_states):
        """Every state that play can reach. Raises `TooLargeError` beyond `max_states`."""
        seen = {self.state_of(position)}
        waiting = list(seen)
        while waiting:
            fresh = set(self.children(waiting.pop())) - seen
            seen |= fresh
            waiting += fresh
            if len(seen) > max_states:
                raise TooLargeError
        return seen

    def children(self, state):
        for run, columns, cells, home, origin in self._lifts(*state):
            rank, suit = run[0]
            empty = state[0].count(())
            for index, column in enumerate(columns):
                spare = 0 if self.kings_only else empty - (not column)
                if (
                    index != origin
                    and self._fits(run[0], column)
                    and len(run) <= LIMITS[self.rules.runs](self.rules.cells - len(state[1]), spare)
                ):
                    piled = [*columns[:index], column + run, *columns[index + 1 :]]
                    yield self._after_autoplay(piled, list(cells), list(home))
            if len(run) == 1 and origin != "home":
                if len(cells) < self.rules.cells:
                    yield self._after_autoplay(list(columns), [*cells, *run], list(home))
                if home[suit] == rank - 1:
                    yield self._after_autoplay(list(columns), list(cells), _with(home, suit, rank))

    def _lifts(self, columns, cells, home):
        """Yield each run that can be picked up, the state without it, and where it came from."""
        for index, column in enumerate(columns):
            for start in reversed(range(len(column))):
                yield column[start:], _with(columns, index, column[:start]), cells, home, index
                if not start or not self._fits(column[start], column[:start]):
                    break
        for card in cells:
            yield (card,), columns, [other for other in cells if other != card], home, "cell"
        for suit, rank in enumerate(home):
            if rank and self.rules.take_back:
                yield ((rank, suit),), columns, cells, _with(home, suit, rank - 1), "home"

    def _fits(self, card, column):
        if not column:
            return card[0] == 13 or not self.kings_only
        rank, suit = column[-1]
        matches = suit == card[1] if self.by_suit else BLACK[suit] != BLACK[card[1]]
        return matches and rank == card[0] + 1

    def _after_autoplay(self, columns, cells, home):
        """Run autoplay, and return the state with its columns and cells in sorted order."""
        for rank, suit in [*cells, *(column[-1] for column in columns if column)]:
            if home[suit] != rank - 1:
                continue
            other = min(home[1], home[2]) if BLACK[suit] else min(home[0], home[3])
            if self.policy(rank, other, home[3 - suit]):
                card = (rank, suit)
                columns = [pile[:-1] if pile[-1:] == (card,) else pile for pile in columns]
                cells = [other for other in cells if other != card]
                return self._after_autoplay(columns, cells, _with(home, suit, rank))
        return tuple(sorted(columns)), tuple(sorted(cells)), tuple(home)


def _with(items, index, item):
    return [*items[:index], item, *items[index + 1 :]]
