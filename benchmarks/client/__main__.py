"""Prints the JavaScript package's size, its speed, and how often it agrees with the server."""

import gzip
import json
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from typing import Any, Final, TypeAlias

import click

from benchmarks.load.servers import deployed, scratch_folder
from freecell import Coach, deal
from freecell.game.rules import all_options
from freecell.wire import Json
from tests.support.hints import follow_hints
from tests.support.js_package import comparable, install_package, offline_coach
from tests.support.positions import EVERY_OPTION, EVERY_TABLEAU, mid_game_rows

Ask: TypeAlias = Callable[..., Any]

HINTS_A_ROUND: Final = 100


@click.command(context_settings={"show_default": True})
@click.option("--rounds", default=10, help="Rounds of 100 hints, alternating library and Node.")
@click.option("--deals", default=1000, help="Deals to compare with the server; 0 skips that.")
@click.option("--games", default=30, help="Deals to play by hints at each width; 0 skips that.")
def main(rounds: int, deals: int, games: int) -> None:
    with scratch_folder() as folder:
        project = install_package(folder)
        _print_sizes(project / "node_modules/freecell-client/dist")
        with offline_coach(project) as offline:
            _print_speed(offline, rounds)
        with offline_coach(project) as offline, deployed("embedded") as service:
            _print_agreement(offline, service, deals)
            _print_games(offline, service, games)


def _print_sizes(scripts: Path) -> None:
    sizes = {path.name: len(gzip.compress(path.read_bytes())) for path in scripts.glob("*.js")}
    click.echo(f"Gzipped: {sum(sizes.values()):,} bytes in all; {sizes}")


def _print_speed(offline: Ask, rounds: int) -> None:
    """Time hints for new deals, including the move's text. The first round includes warm-up."""
    coach, pairs = Coach(), []
    for first in range(1, rounds * HINTS_A_ROUND, HINTS_A_ROUND):
        started = time.perf_counter()
        for number in range(first, first + HINTS_A_ROUND):
            if move := coach.hint(deal(number)).move:
                move.text()
        pairs.append((time.perf_counter() - started, offline("timeHints", first, HINTS_A_ROUND)))
    ratios = [ours / native for native, ours in pairs]
    native, ours = (1000 * median(side) / HINTS_A_ROUND for side in zip(*pairs, strict=True))
    click.echo(
        f"A new hint: {ours:.1f} ms in Node, {native:.1f} in the library;"
        f" {median(ratios):.2f} times at the median, {ratios[0]:.2f} in the first round"
    )


def _games(deals: int) -> Iterator[tuple[str, str, Json]]:
    """Yield (group, route, body) for each game to compare, cycling through the rule sets.

    A history is legal only under its own rules, so other rules get the position that it reached.
    """
    for number in range(1, deals + 1):
        rules = all_options(EVERY_OPTION[number % len(EVERY_OPTION)])
        yield "Deals", "solve", {"deal": number, "rules": rules}
    four_cells = [rules for rules in EVERY_OPTION if rules.cells == 4]
    for number, game in enumerate(mid_game_rows()[:deals]):
        yield "Mid-game, as played", "rescue", {name: game[name] for name in ("deal", "history")}
        rules = all_options(four_cells[number * 11 % len(four_cells)])
        yield "Mid-game, other rules", "solve", {"position": game["position"], "rules": rules}


def _print_agreement(offline: Ask, service: Any, deals: int) -> None:
    counts_by_kind: dict[str, Counter[str]] = {}
    for kind, route, game in _games(deals):
        ours, theirs = offline(route, game), service.post(f"/v1/{route}", game).json()
        counts = counts_by_kind.setdefault(kind, Counter())
        counts[f"{ours['verdict']} / {theirs['verdict']}"] += 1
        counts["the same answer"] += comparable(ours) == comparable(theirs)
        if ours["verdict"] == "solvable":
            moves = offline("solve", game)["moves"]
            counts["verified"] += service.post("/v1/verify", game | {"moves": moves}).json()["won"]
        if comparable(ours) != comparable(theirs):
            click.echo(f"Differs: {json.dumps(game)[:200]} {ours['search']} {theirs['search']}")
    for kind, counts in counts_by_kind.items():
        click.echo(f"{kind}, offline / server: {dict(counts)}")


def _print_games(offline: Ask, service: Any, games: int) -> None:
    """Play deals by hints alone, at each width with each rule for building and empty columns."""

    def server(route: str, body: Json) -> Any:
        return service.post(f"/v1/{route}", body).json()

    for name, ask in ("Over HTTP", server), ("Offline", offline):
        verdicts = Counter(
            follow_hints(ask, {"deal": number, "rules": all_options(rules)})
            for rules in EVERY_TABLEAU
            for number in range(1, games + 1)
        )
        click.echo(f"{name}, hints won every solvable game: {dict(verdicts)}")


if __name__ == "__main__":
    main()
