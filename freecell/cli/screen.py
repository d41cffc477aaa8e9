"""Prints boards, moves and sentences, in colour on a terminal."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Final

from freecell.game.cards import SUITS, Card
from freecell.game.position import Position
from freecell.wire.moves import MoveJson
from freecell.wire.parts import MoveToPlayJson
from freecell.words.language import say
from freecell.words.messages import N_, Message

_CARD_WIDTH: Final = 5
_RED_CARD: Final = r"(?:10|[2-9AJQK])?[♦♥]"


class Screen:
    """Standard output, in one language."""

    def __init__(self, lang: str) -> None:
        from rich.console import Console

        self._lang = lang
        self._console = Console(soft_wrap=True)

    def translate(self, message: Message) -> str:
        return say(message, self._lang)

    def words(self, template: str, **params: object) -> str:
        """Translate a template and fill it in."""
        return say(Message(template, params), self._lang)

    def say(self, template: str, style: str = "", **params: object) -> None:
        """Print a translated sentence on a line of its own."""
        self.line((self.words(template, **params), style))

    def line(self, *parts: str | tuple[str, str]) -> None:
        """Print plain parts and (text, style) parts. None of them is read as markup."""
        from rich.text import Text

        text = Text.assemble(*parts)
        text.highlight_regex(_RED_CARD, "red")
        text.rstrip()
        # Write the text ourselves: at a closed pipe, rich would exit with its own exit code.
        with self._console.capture() as styled:
            self._console.print(text)
        self._console.file.write(styled.get())

    def board(self, position: Position) -> None:
        """Print the cards as a game shows them. `read_board` reads them back."""
        tops = zip(position.foundations, SUITS, strict=True)
        home = [Card.of(rank, suit) if rank else None for rank, suit in tops]
        self.line(
            (self.words(N_("Cells:")), "dim"),
            *(" " + self._card(card, "--") for card in position.cells),
            "   ",
            (self.words(N_("Foundations:")), "dim"),
            *(" " + self._card(card, "--") for card in home),
        )
        if any(position.columns):
            self.line((self._row(map(str, range(1, len(position.columns) + 1))), "dim"))
        for row in zip_longest(*position.columns):
            self.line(self._row(self._card(card, "") for card in row))
        self.line()

    def move(self, move: MoveJson, label: str = "", note: tuple[str, str] = ("", "")) -> None:
        """Print a move in notation and in words, with its goal and its autoplay."""
        goal = f". {self.translate(move['goal_text'])}" if move["goal_text"] else ""
        notation = f"{move['notation']:5}"
        self.line(label, (notation, "bold"), self.translate(move["text"]), (goal, "dim"), note)
        self.autoplay(move["auto"], indent=len(label + notation))

    def autoplay(self, moves: Sequence[MoveToPlayJson], indent: int = 0) -> None:
        if moves:
            cards = tuple(move["cards"][0] for move in moves)
            self.line(" " * indent, (self.words(N_("Autoplay: {cards}"), cards=cards), "dim"))

    def _card(self, card: Card | None, gap: str) -> str:
        return self.words("{card}", card=card) if card else gap

    @staticmethod
    def _row(places: Iterable[str]) -> str:
        return "".join(place.rjust(_CARD_WIDTH) for place in places)
