"""Turns GAME and its options into the request that the HTTP API would get."""

import errno
import re
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Final

import click

from freecell.cli import options as shared
from freecell.cli.options import Options
from freecell.game.errors import UnreadableError
from freecell.game.history import AutoMoves
from freecell.notation import Dialect, Layout
from freecell.notation.board import MAX_TEXT_LENGTH
from freecell.notation.decoding import decode
from freecell.notation.json_text import parse_json
from freecell.wire.pasted import with_pasted
from freecell.words.messages import N_

_MAX_BYTES: Final = 500 * MAX_TEXT_LENGTH  # Only a guard against endless input.
# A name with an extension, a word with a slash, or a word of three or more letters and no digit.
_LIKE_A_PATH: Final = r"[^\n]*\.[A-Za-z]{2,5}|\S*[/\\]\S*|[^\s\d]{3,}"

game_options: Final = shared.combined(
    click.argument("source", metavar="GAME"),
    click.option(
        "--history",
        metavar="MOVES",
        help="Moves already played: standard notation, a file, or - for standard input.",
    ),
    click.option(
        "--auto-moves",
        type=click.Choice([mode.value for mode in AutoMoves]),
        help="Whether the moves given include the automatic ones.  [default: omitted]",
    ),
    click.option(
        "--dialect",
        type=click.Choice([dialect.value for dialect in Dialect]),
        help="The dialect of the moves' notation.  [default: standard]",
    ),
    click.option(
        "--layout",
        type=click.Choice([layout.value for layout in Layout]),
        help="Whether a board's lines are rows or columns, if they could be either.",
    ),
    shared.rules_and_language,
    shared.as_json,
)
earlier_option: Final = click.option(
    "--earlier",
    metavar="FILE",
    help="In place of --history: a JSON list of the positions before GAME, oldest first.",
)


def request_from(options: Options) -> dict[str, object]:
    """Build the request body. If GAME is a saved request or answer, flags override its fields."""
    sent = {"position": _text_of(options["source"]), "rules": shared.chosen_rules(options)}
    request = with_pasted(sent, _MAX_BYTES)
    if options["history"] is not None:
        request["history"] = moves_from(options["history"])
    if options.get("earlier") is not None:
        request["earlier"] = parse_json(_text_of(options["earlier"]).lstrip(), 0)
    return request | {
        name: options[name] for name in ("auto_moves", "dialect", "layout") if options[name]
    }


def moves_from(argument: str) -> object:
    """Read moves given as standard notation, a JSON list, or a saved answer with such a list."""
    text = _text_of(argument)
    if not text.lstrip().startswith(("[", "{")):
        return text
    saved = parse_json(text, len(text) - len(text.lstrip()))
    return saved.get("moves", saved.get("history", saved)) if isinstance(saved, Mapping) else saved


def _text_of(argument: str) -> str:
    """Read standard input for `-`, or the file of that name, or else use the argument itself.

    An argument that looks like a path is an error if there is no such file.
    """
    if argument.isdigit():
        return argument
    if argument == "-":
        meta = click.get_current_context().meta
        if meta.get("stdin_read"):
            raise click.UsageError("Standard input can hold GAME or the moves, but not both.")
        meta["stdin_read"] = True
        return decode(sys.stdin.buffer.read(_MAX_BYTES)) if sys.stdin else ""
    try:
        with Path(argument).open("rb") as file:
            return decode(file.read(_MAX_BYTES))
    except OSError as error:
        no_such_file = _is_absent(argument, error)
        if no_such_file and (argument[:1] in "[{" or not re.fullmatch(_LIKE_A_PATH, argument)):
            return argument
        raise cannot_read(argument, error) from None


def cannot_read(name: str, error: OSError) -> UnreadableError:
    path = click.format_filename(name)
    if _is_absent(name, error):
        return UnreadableError("no_such_file", N_("There is no file {path}"), path=path)
    template = N_("Cannot read {path}: {cause}")
    return UnreadableError("unreadable_file", template, path=path, cause=error.strerror)


def _is_absent(name: str, error: OSError) -> bool:
    return error.errno in (errno.ENOENT, errno.ENAMETOOLONG) or not name
