"""`RatedDeal.score` and `Suggestion.goal` behave as fields, though neither is unpacked."""

import copy
import pickle

import pytest

from freecell import Coach, Difficulty, Goal, GoalKind, RatedDeal, Rules, deal, draw, rate


def rated_deal():
    return RatedDeal(1, Rules(), Difficulty.MEDIUM, 2, 30, score=41)


def suggestion():
    """Its goal lies some moves ahead, so it cannot be worked out from the tuple's own fields."""
    moves = Coach().solve(deal(1)).moves()
    index = next(index for index, move in enumerate(moves) if move.goal.moves_ahead > 1)
    return Coach().solve(deal(1)).moves()[index]


COPIES = {
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "pickle": lambda value: pickle.loads(pickle.dumps(value)),
    "_replace": lambda value: value._replace(**{value._fields[1]: value[1]}),
    "__replace__": lambda value: value.__replace__(),
    "_asdict": lambda value: type(value)(**value._asdict()),
    "_make": lambda value: type(value)._make(value),
    "_make of values": lambda value: type(value)._make(value._asdict().values()),
}
each_tuple = pytest.mark.parametrize(
    ("make", "name", "length"), [(rated_deal, "score", 5), (suggestion, "goal", 2)]
)


@each_tuple
@pytest.mark.parametrize("way", COPIES)
def test_a_copy_keeps_the_extra_field(make, name, length, way):
    original = make()
    copied = COPIES[way](original)
    assert (type(copied), copied, len(copied)) == (type(original), original, length)
    assert getattr(copied, name) == getattr(original, name) is not None
    assert repr(copied).endswith(f", {name}={getattr(original, name)!r})")


@each_tuple
def test_the_extra_field_changes_only_through_replace(make, name, length):
    original = make()
    new = Goal(GoalKind.WINS_GAME, "KS", 9) if name == "goal" else 99
    for value in (new, None):
        assert getattr(original._replace(**{name: value}), name) == value
    assert getattr(original, name) not in (new, None)
    with pytest.raises(AttributeError, match="_replace"):
        setattr(original, name, new)
    with pytest.raises((ValueError, TypeError), match="colour"):
        original._replace(colour=1)
    assert type(original)._make(original[:length]) == original


def test_a_drawn_deal_keeps_its_score_when_another_field_is_replaced():
    number, *rest = changed = draw()._replace(par=1)
    assert (len(rest), changed.par, changed.score) == (4, 1, rate(deal(number)).score)
