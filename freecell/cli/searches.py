"""The commands that search one game."""

from collections.abc import Callable
from typing import Any, Final

import click

from freecell.answers import LineQuestion, answer
from freecell.cli import options as shared
from freecell.cli import reports
from freecell.cli.inputs import earlier_option, game_options, request_from
from freecell.cli.line_cache import LineCache, cache_path, continuations
from freecell.cli.options import Options
from freecell.cli.output import ExitCode, print_json, print_warning, print_warnings
from freecell.cli.screen import Screen
from freecell.coach.advice import RESCUE_MOVES
from freecell.coach.lines import MemoryLines, StoredLine
from freecell.game.position import Position
from freecell.search.limits import Effort, Verdict
from freecell.wire import Answer, questions
from freecell.wire.games import read_game
from freecell.wire.moves import MoveJson
from freecell.wire.parts import read_move
from freecell.words.messages import N_, Message

_EXIT_CODES: Final = {
    Verdict.SOLVABLE: ExitCode.OK,
    Verdict.UNSOLVABLE: ExitCode.NO,
    Verdict.UNKNOWN: ExitCode.UNKNOWN,
}

_search_options: Final = shared.combined(
    game_options, shared.effort(Effort.NORMAL), shared.time_limit
)
_moves_options: Final = shared.combined(
    _search_options,
    click.option("--boards", is_flag=True, help="Show the board after each move."),
    click.option("--notation", is_flag=True, help="Print only the moves, in standard notation."),
    click.option(
        "--no-cache",
        is_flag=True,
        help="Do not continue the win that an earlier run found, and do not save this one.",
    ),
)


@click.command()
@_moves_options
@click.option("--single-cards", is_flag=True, help="Split each supermove into single moves.")
def solve(**options: Any) -> ExitCode:
    """Find a whole win, or prove that there is none.

    GAME is a deal number, a file with a board, or - for standard input.
    """
    return _run(questions.SolveQuestion, options, reports.solve)


@click.command()
@_moves_options
@earlier_option
def hint(**options: Any) -> ExitCode:
    """Give the next move of a win, and its goal.

    GAME is a deal number, a file with a board, or - for standard input. If the game is lost
    and has --history or --earlier, say how many moves to take back.
    """
    return _run(questions.HintQuestion, options, reports.advice)


@click.command()
@_moves_options
@earlier_option
@click.option(
    "--count",
    type=click.IntRange(min=1),
    default=RESCUE_MOVES,
    show_default=True,
    metavar="N",
    help="How many moves to give.",
)
@click.option(
    "--max-count",
    type=click.IntRange(min=1),
    metavar="N",
    help="Go on up to N moves, to end with a gain and with a free cell or an empty column.",
)
@click.option(
    "--count-harmless/--no-count-harmless",
    default=True,
    help="Whether to count a move that sends home a card which is no longer needed.",
)
def rescue(**options: Any) -> ExitCode:
    """Give the next five moves of a win.

    GAME is a deal number, a file with a board, or - for standard input. If the game is lost
    and has --history or --earlier, say how many moves to take back, and give the five from there.
    """
    return _run(questions.RescueQuestion, options, reports.advice)


@click.command()
@_search_options
def analyze(**options: Any) -> ExitCode:
    """Say which legal moves win, best first.

    GAME is a deal number, a file with a board, or - for standard input.
    """
    return _run(questions.AnalyzeQuestion, options, reports.analyze)


@click.command()
@_search_options
def review(**options: Any) -> ExitCode:
    """Mark each move of --history, and find the one that lost.

    GAME is where the moves started: a deal number, a file with a board, or - for standard input.
    """
    return _run(questions.ReviewQuestion, options, reports.review)


@click.command()
@game_options
@shared.time_limit
def rate(**options: Any) -> ExitCode:
    """Rate a game by the fewest cells that win it.

    GAME is a deal number, a file with a board, or - for standard input.
    """
    return _run(questions.RateQuestion, options, reports.rate)


def _run(
    question_type: type[questions.Question], options: Options, report: Callable[[Screen, Any], None]
) -> ExitCode:
    """Answer a question of the class `question_type`, and print the answer in the chosen form."""
    if sum(options.get(name, False) for name in ("as_json", "notation", "boards")) > 1:
        raise click.UsageError("Choose one of --json, --notation and --boards.")
    game = read_game(request_from(options))
    if question_type is questions.ReviewQuestion and not game.past.history().sent:
        raise click.UsageError("Give the moves to review with --history.")
    question = question_type.from_fields(game, options)
    if isinstance(question, LineQuestion) and not options["no_cache"]:
        body = _answer_with_cache(question, options["lang"])
    else:
        body = _answer(question, MemoryLines())
    print_warnings(body, options["lang"])
    moves = _moves_in(body)

    if options["as_json"]:
        print_json(body, options["lang"])
    elif options.get("notation"):
        click.echo(" ".join(move["notation"] for move in moves))
    else:
        screen = Screen(options["lang"])
        if question_type is questions.ReviewQuestion:
            screen.board(game.past.history().start)
        else:
            reports.start(screen, body)
        if "boards" in options:
            reports.play(screen, game.position, moves, boards=options["boards"])
        report(screen, body)
    return _EXIT_CODES[body["verdict"]]


def _answer(question: questions.Question, lines: MemoryLines) -> Answer:
    # Python handles Ctrl-C only while it runs, and during a search it runs only for this check.
    return answer(question, lines, should_stop=lambda: False)


def _answer_with_cache(question: LineQuestion, lang: str) -> Answer:
    """Continue the win that an earlier run saved, and save the rest of this answer's win."""
    path = cache_path()

    def warn(cause: str) -> None:
        template = N_("Cannot use the cache {path} ({cause}), so hints may repeat moves")
        params = {"path": click.format_filename(path), "cause": cause}
        print_warning(Message(template, params), lang)

    cache, lines = LineCache(path, warn), MemoryLines()
    _, start = question.game.position.autoplay()
    for position in filter(None, (start, question.game.past.previous)):
        if saved := cache.load(position):
            lines.offer(position.key, saved)
    body = _answer(question, lines)

    shown = _moves_in(body)
    if undo := body.get("undo"):
        _, start = undo["position"].autoplay()
        shown = undo["rescue"]["moves"] if undo["rescue"] else [undo["better_move"]]
    if shown and shown[0] and (win := _win_shown(start, shown[0], lines)):
        single_cards = isinstance(question, questions.SolveQuestion) and question.single_cards
        cache.save(continuations(start, win, len(shown), single_cards=single_cards))
    return body


def _win_shown(start: Position, first: MoveJson, lines: MemoryLines) -> StoredLine | None:
    """The answer's win. It is not `start`'s own line if that would reverse the player's move."""
    turn = start.turn(read_move(first, "move"))
    rest = lines.get(turn.after.key)
    if rest is None:
        return lines.get(start.key)
    return StoredLine.of((turn.step, *rest.steps()), rest.thoroughness)


def _moves_in(body: Answer) -> list[MoveJson]:
    """An answer's `moves`, or a hint's one `move`."""
    moves: list[MoveJson] = [body["move"]] if body.get("move") else body.get("moves", [])
    return moves
