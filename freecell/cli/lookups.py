"""The commands that need no search."""

import sys
from typing import Any

import click

from freecell.cli import options as shared
from freecell.cli import reports
from freecell.cli.inputs import game_options, moves_from, request_from
from freecell.cli.output import ExitCode, print_json, print_warnings
from freecell.cli.screen import Screen
from freecell.game import deals
from freecell.game.rules import Rules
from freecell.notation import write_board
from freecell.wire.deals import deal_json
from freecell.wire.games import read_game
from freecell.wire.lookups import inspection_json, verification_json


@click.command()
@game_options
def inspect(**options: Any) -> None:
    """Show a position and its legal moves, without spoilers.

    GAME is a deal number, a file with a board, or - for standard input.
    """
    body = inspection_json(read_game(request_from(options)))
    print_warnings(body, options["lang"])
    if options["as_json"]:
        print_json(body, options["lang"])
    else:
        screen = Screen(options["lang"])
        reports.start(screen, body)
        reports.inspect(screen, body)


@click.command()
@game_options
@click.argument("moves", nargs=-1)
@click.option("--must-win", is_flag=True, help="Exit with 1 unless the moves win.")
def verify(moves: tuple[str, ...], must_win: bool, **options: Any) -> ExitCode:
    """Replay moves, and explain the first illegal one.

    GAME is a deal number, a file with a board, or - for standard input. MOVES are a solution
    as it was published or as solve prints it, or a file with one. The default is standard input.

    \b
    Examples:
      freecell verify 1 6a 6b
      freecell solve 617 --notation | freecell verify 617
    """
    request = request_from(options)
    read_game(request)  # Report an invalid GAME before waiting for moves on standard input.
    if moves or "moves" not in request:
        if not moves and (not sys.stdin or sys.stdin.isatty()):
            raise click.UsageError("Give the MOVES to verify.")
        request["moves"] = moves_from(" ".join(moves) if moves else "-")
    body = verification_json(request)
    print_warnings(body, options["lang"])
    if options["as_json"]:
        print_json(body, options["lang"])
    else:
        screen = Screen(options["lang"])
        if body["valid"] and not body["won"]:
            screen.board(body["position_after"])
        reports.verify(screen, body)
    return ExitCode.OK if body["valid"] and (body["won"] or not must_win) else ExitCode.NO


@click.command()
@click.argument("number", type=int, metavar="N")
@shared.rules_and_language
@shared.as_json
def deal(number: int, **options: Any) -> None:
    """Show deal N, in Microsoft's numbering.

    A terminal gets a picture; a file or a pipe gets Freecell Solver's format.
    """
    rules = Rules(**shared.chosen_rules(options))
    if options["as_json"]:
        print_json(deal_json(number, rules))
    elif sys.stdout.isatty():
        Screen(options["lang"]).board(deals.deal(number, rules))
    else:
        click.echo(write_board(deals.deal(number, rules)), nl=False)
