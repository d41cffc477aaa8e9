"""`RatedDeal.score`, `Suggestion.goal` and `Reading.warnings` are fields that do not unpack."""

import copy
import pickle

import pytest

from freecell import Coach, Difficulty, Goal, GoalKind, RatedDeal, Reading, Rules, deal, draw, rate


def rated_deal():
    return RatedDeal(1, Rules(), Difficulty.MEDIUM, 2, 30, score=41)


def suggestion():
    """Its goal lies some moves ahead, so it cannot be worked out from the tuple's own fields."""
    moves = Coach().solve(deal(1)).moves()
    index = next(index for index, move in enumerate(moves) if move.goal.moves_ahead > 1)
    return Coach().solve(deal(1)).moves()[index]


def reading():
    return Reading(deal(1)).warned("other_reading")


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
    ("make", "name", "length"),
    [(rated_deal, "score", 5), (suggestion, "goal", 2), (reading, "warnings", 2)],
)
NEW_VALUES = {"score": 99, "goal": Goal(GoalKind.WINS_GAME, "KS", 9), "warnings": ()}


@each_tuple
@pytest.mark.parametrize("way", COPIES)
def test_a_copy_keeps_the_extra_field(make, name, length, way):
    original = make()
    copied = COPIES[way](original)
    assert (type(copied), copied, len(copied)) == (type(original), original, length)
    assert getattr(original, name)
    # Warnings have no `==`, so a deep copy of one can be compared only by its `repr`.
    assert repr(getattr(copied, name)) == repr(getattr(original, name))
    assert repr(copied).endswith(f", {name}={getattr(original, name)!r})")


@each_tuple
def test_replace_changes_the_extra_field_of_the_copy_only(make, name, length):
    original = make()
    new = NEW_VALUES[name]
    for value in (new, None):
        assert getattr(original._replace(**{name: value}), name) == value
    assert getattr(original, name) not in (new, None)
    with pytest.raises((ValueError, TypeError), match="colour"):
        original._replace(colour=1)
    assert type(original)._make(original[:length]) == original


@each_tuple
def test_the_extra_field_can_be_assigned_to_as_it_was_released(make, name, length):
    value = make()
    setattr(value, name, NEW_VALUES[name])
    assert getattr(value, name) == value._asdict()[name] == NEW_VALUES[name]
    assert len(value) == length
    with pytest.raises(AttributeError):
        setattr(value, value._fields[0], None)


def test_a_drawn_deal_keeps_its_score_when_another_field_is_replaced():
    number, *rest = changed = draw()._replace(par=1)
    assert (len(rest), changed.par, changed.score) == (4, 1, rate(deal(number)).score)
