"""Prints each kind of answer as readable text. Most functions are named after their command."""

from typing import Final

from freecell.cli.output import option_tip
from freecell.cli.screen import Screen
from freecell.game.position import Position
from freecell.notation import replay
from freecell.wire import Answer
from freecell.wire.lookups import InspectionJson, VerificationJson
from freecell.wire.moves import MoveJson, read_moves
from freecell.wire.searches import AnalysisJson, RatingJson, ReviewJson, SolutionJson
from freecell.words.messages import N_, Message

_GOOD: Final = "bold green"
_BAD: Final = "bold red"
_UNSURE: Final = "bold yellow"
_MARKS: Final = {
    "good": (N_("good"), "green"),
    "slow": (N_("slow"), "yellow"),
    "losing": (N_("loses"), _BAD),
}
_DIFFICULTIES: Final = {
    "easy": N_("easy"),
    "medium": N_("medium"),
    "hard": N_("hard"),
    "expert": N_("expert"),
}


def start(screen: Screen, body: Answer) -> None:
    """Print the board, and any autoplay that comes before the first move."""
    screen.board(body["position"])
    if body["foundations_inferred"]:
        screen.say(N_("The missing cards were taken to be on the foundations."), "dim")
    screen.autoplay(body["auto_before"])


def play(screen: Screen, position: Position, moves: list[MoveJson], *, boards: bool) -> None:
    """Print the numbered moves and, with `boards`, the position after each."""
    position = position.autoplay()[1]
    for number, move in enumerate(moves, start=1):
        screen.move(move, f"{number:3}. ")
        if boards:
            position = replay(position, read_moves([move, *move["auto"]]), "listed").position
            screen.line()
            screen.board(position)


def solve(screen: Screen, body: SolutionJson) -> None:
    if body["length"]:
        screen.say(N_("Solved in {count:# move|# moves}."), _GOOD, count=body["length"])
        if body["shortest"]:
            screen.say(N_("It is proved that no win is shorter."))
    else:
        _verdict(screen, body, body["length"])


def advice(screen: Screen, body: Answer) -> None:
    """Print what follows the moves of a hint or a rescue: the moves left, or the undo."""
    if body.get("summary"):
        screen.line(screen.translate(body["summary"]) + ".")
    if not (body.get("move") or body.get("moves")):
        if body["moves_left"]:
            screen.say(N_("No rescue is needed: every card can go home in order."), _GOOD)
        else:
            _verdict(screen, body, body["moves_left"])
    elif body["moves_left"]:
        screen.say(N_("Then a win in {count:# move|# moves}."), _GOOD, count=body["moves_left"])
    else:
        screen.say(N_("That wins the game."), _GOOD)
    if undo := body["undo"]:
        screen.line(screen.translate(undo["text"]) + (":" if undo["better_move"] else "."))
        if undo["better_move"]:
            screen.autoplay(undo["auto_before"], indent=5)
            for move in undo["rescue"]["moves"] if undo["rescue"] else [undo["better_move"]]:
                screen.move(move, " " * 5)
            if undo["rescue"]:
                screen.line(screen.translate(undo["rescue"]["summary"]) + ".")


def analyze(screen: Screen, body: AnalysisJson) -> None:
    for move in body["moves"]:
        if move["verdict"] == "unsolvable":
            words, style = screen.words(N_("loses")), "red"
        elif move["moves_left"] is None:
            words, style = screen.words(N_("unknown")), "yellow"
        else:
            words = screen.words(N_("wins in {count}"), count=move["moves_left"] + 1)
            style = "green"
        screen.move(move, note=(f"  [{words}]", style))
    _verdict(screen, body, body["length"])


def review(screen: Screen, body: ReviewJson) -> None:
    for move in body["moves"]:
        note = ("", "")
        if move["mark"]:
            template, style = _MARKS[move["mark"]]
            note = (f"  [{screen.words(template)}]", style)
        screen.move(move, f"{move['index'] + 1:3}. ", note)
        if move["better_move"]:
            screen.move(move["better_move"], " " * 10 + screen.words(N_("Better:")) + " ")
    if body["lost_at"] is not None:
        screen.say(N_("The game was lost at move {number}."), _BAD, number=body["lost_at"] + 1)
    else:
        _verdict(screen, body, body["moves"][-1]["moves_left"] if body["moves"] else None)


def rate(screen: Screen, body: RatingJson) -> None:
    if body["difficulty"]:
        screen.say(
            N_("Difficulty: {difficulty}. A win was found with {count:# cell|# cells}."),
            "bold",
            difficulty=Message(_DIFFICULTIES[body["difficulty"]], {}),
            count=body["cells_needed"],
        )
        screen.say(N_("Harder than {score}% of this game's deals."), score=body["score"])
    _verdict(screen, body, body["length"])


def inspect(screen: Screen, body: InspectionJson) -> None:
    for move in body["legal_moves"]:
        screen.move(move)
    if body["won"]:
        screen.say(N_("The game is won."), _GOOD)
    elif body["no_moves"]:
        screen.say(N_("There are no moves left."), _BAD)
    elif body["can_finish"]:
        screen.say(N_("Every card can go home in order."), _GOOD)
    else:
        limit = body["run_limit"]
        screen.say(N_("Longest run onto a card: {count}."), count=limit["to_column"])
        if limit["to_empty_column"]:
            screen.say(N_("Into an empty column: {count}."), count=limit["to_empty_column"])


def verify(screen: Screen, body: VerificationJson) -> None:
    if body["read_as"] != {"dialect": "standard", "auto_moves": "omitted"}:
        screen.say(
            N_("Read with --dialect {dialect} --auto-moves {auto_moves}."), **body["read_as"]
        )
    if not body["valid"]:
        template = N_("Move {number} is illegal. {detail}")
        screen.say(
            template, _BAD, number=body["index"] + 1, detail=screen.translate(body["detail"])
        )
        if tip := option_tip(body["code"]):
            screen.line(screen.translate(tip))
    elif body["won"]:
        screen.say(N_("Legal, and won in {count:# move|# moves}."), _GOOD, count=body["length"])
    else:
        screen.say(N_("Legal, but not won after {count:# move|# moves}."), count=body["length"])


def _verdict(screen: Screen, body: Answer, length: int | None) -> None:
    """Print the verdict, with the `length` of the win if it is known."""
    if body["verdict"] == "unsolvable":
        screen.say(N_("Unsolvable: no line of play wins from here."), _BAD)
        if trapped := body.get("trapped"):
            screen.line(screen.translate(trapped["text"]) + ".")
    elif body["verdict"] == "unknown":
        template = N_(
            "Unknown: the search ran out of time or memory. "
            "If it used most of its time, try a larger --time-limit."
        )
        screen.say(template, _UNSURE)
    elif length == 0:
        screen.say(N_("The game is won."), _GOOD)
    elif length is None:
        screen.say(N_("Solvable."), _GOOD)
    else:
        screen.say(
            N_("Solvable; the shortest win found takes {count:# move|# moves}."),
            _GOOD,
            count=length,
        )
