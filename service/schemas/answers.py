"""What callers get. `freecell.shapes` builds the bodies, and a test holds the two together."""

from freecell import Verdict
from freecell.coach import Difficulty
from service.schemas.declare import (
    Answer,
    choice,
    flag,
    loose,
    many,
    named,
    number,
    one,
    text,
    whole,
)
from service.schemas.parts import (
    MOVES_LEFT,
    JudgedMove,
    Move,
    MoveToPlay,
    Position,
    Problem,
    ReviewedMove,
    Rules,
    Search,
    Undo,
)
from worker.jobs import State

LENGTH = "The moves in the shortest win found; null without one"


class AboutGame(Answer):
    position = one(Position, "As read, after `history`")
    rules = one(Rules)
    auto_before = many(MoveToPlay, "Automatic moves still due; all else describes what follows")
    foundations_inferred = flag("The text had no foundations, so the missing cards gave them")


class Searched(AboutGame):
    verdict = choice(Verdict, "`unsolvable` is proved; `unknown` means that the budget ran out")
    search = one(Search)


class Solution(Searched):
    moves = many(Move)
    length = whole(LENGTH, null=True)
    notation = text("The moves in standard notation, without the automatic ones")


class Advice(Searched):
    moves_left = whole(MOVES_LEFT, null=True)
    position_after = one(Position)
    undo = one(Undo, "The way back from a lost position that has a `history`", null=True)


class Hint(Advice):
    move = one(Move, "Null unless the position is solvable and not yet won", null=True)


class Rescue(Advice):
    available = flag("A whole win was found, and the free finish does not apply")
    moves = many(Move)


class Analysis(Searched):
    length = whole(LENGTH, null=True)
    moves = many(JudgedMove, "Every legal move, best first")


class Review(Searched):
    lost_at = whole("The index of the losing move", null=True)
    moves = many(ReviewedMove)


class Rating(Searched):
    length = whole(LENGTH, null=True)
    cells_needed = whole("The fewest cells with which a win was found", null=True)
    difficulty = choice(Difficulty, null=True)


class RunLimit(Answer):
    to_column = whole()
    to_empty_column = whole()


class Inspection(AboutGame):
    won = flag()
    no_moves = flag("No legal move is left")
    can_finish = flag("All cards can go home in order")
    finish = many(Move)
    run_limit = one(RunLimit, "The most cards that move as one")
    legal_moves = many(Move, "Each card's moves come best first, for tap-to-move")


class Verification(AboutGame):
    valid = flag()
    won = flag("If valid", required=False)
    length = whole("If valid", required=False)
    position_after = one(Position, "If valid", required=False)
    index = whole("If not: the illegal entry", required=False)
    code = text("If not: the rule that it breaks", required=False)
    detail = text("If not: that rule in words", required=False)


class Deal(Answer):
    deal = whole()
    numbering = choice(["microsoft"])
    position = one(Position)
    rules = one(Rules)


class RandomDeal(Deal):
    difficulty = choice(Difficulty, "Unless `solvable` was false", required=False)
    cells_needed = whole("Unless `solvable` was false", required=False)
    par = whole("Unless `solvable` was false", required=False)


class Daily(Deal):
    date = text(metadata={"format": "date"})
    timezone = text("The zone whose midnight ends a day")
    difficulty = choice(Difficulty)
    cells_needed = whole()
    par = whole("The moves in a short win")
    next_at = text("When this day ends", metadata={"format": "date-time"})


class Calendar(Answer):
    timezone = text()
    days = many(Daily, "Those that are ready, in order")


class Bar(Answer):
    from_ms = whole("Included")
    to_ms = whole("Not included")
    players = whole()


class Times(Answer):
    players = whole()
    median_ms = whole(null=True)
    best_ms = whole(null=True)
    histogram = many(Bar)


class Statistics(Times):
    date = text(metadata={"format": "date"})
    assisted = one(Times, "Games with help, which the other fields leave out")


class PlayerStatistics(Statistics):
    faster_than_percent = number("Of the others in the same group; null if none", null=True)


class Receipt(Answer):
    accepted = flag("False if the player already has a result for the day")
    elapsed_ms = whole("Of the result that counts")
    assisted = flag("Of the result that counts")
    stats = one(PlayerStatistics)


class Job(Answer):
    id = text()
    kind = text()
    state = choice(State)
    result = loose(
        "Once done: the body that its route would have answered",
        *map(
            named,
            ["Solution", "Hint", "Rescue", "Analysis", "Review", "Rating", "RandomDeal"],
        ),
    )
    error = one(Problem, "Once failed or cancelled", required=False)


class Health(Answer):
    status = choice(["ok"])
