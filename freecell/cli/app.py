"""The command's entry point: loads a subcommand, and turns its outcome into an exit code."""

import io
import os
import sys
from importlib import import_module
from typing import Any, Final

import click

from freecell.cli.output import ExitCode, report
from freecell.game.errors import FreeCellError
from freecell.words.catalogues import TranslationError, check_added_languages

# A subcommand's module is imported only when it runs, to keep start-up quick.
_MODULES: Final = {
    **dict.fromkeys(["solve", "hint", "rescue", "analyze", "review", "rate"], "searches"),
    **dict.fromkeys(["inspect", "verify", "deal"], "lookups"),
    "daily": "daily",
    "scan": "scan",
    "batch": "batch",
    "messages": "messages",
}


class _Commands(click.Group):
    """A group that imports its subcommands lazily, and handles their errors in one place."""

    def list_commands(self, ctx: click.Context) -> list[str]:  # noqa: ARG002
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:  # noqa: ARG002
        if cmd_name not in _MODULES:
            return None
        module = import_module(f"freecell.cli.{_MODULES[cmd_name]}")
        command: click.Command = getattr(module, cmd_name)
        return command

    def main(self, *arguments: Any, **options: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                # A terminal keeps its own encoding, which may lack ♦.
                stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
        return super().main(*arguments, **options)

    def invoke(self, ctx: click.Context) -> None:
        try:
            check_added_languages()
            code = super().invoke(ctx) or ExitCode.OK
            sys.stdout.flush()
        except FreeCellError as error:
            report(error, ctx)
            code = ExitCode.BAD_INPUT
        except TranslationError as error:
            click.echo(f"freecell: {error}", err=True)
            code = ExitCode.BAD_INPUT
        except KeyboardInterrupt:
            code = ExitCode.INTERRUPTED
        except OSError as error:
            # Discard unwritten output, or Python would fail again when it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            code = ExitCode.PIPE_CLOSED
            if not isinstance(error, BrokenPipeError):
                click.echo(f"freecell: {error}", err=True)
                code = ExitCode.SYSTEM_FAILED
        ctx.exit(code)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="freecell-service")
def main() -> None:
    """Solve FreeCell and the games like it, and explain the moves.

    GAME is a deal number, a file with a board, or - for standard input.

    \b
    Examples:
      freecell solve 617
      freecell hint board.txt --take-back --lang ru
      freecell rescue 617 --history "83 53 6a"
      freecell scan 1 32000 > verdicts.csv
      freecell batch boards.jsonl --rate > ratings.csv

    \b
    Exit codes:
      0  done: the game can be won, or the moves are legal
      1  the game cannot be won, or verify met an illegal move
      2  bad input
      3  no verdict: the search ran out of time or memory
      4  a system error, such as a full disk
    """
