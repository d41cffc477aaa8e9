"""The stock of solved deals has a shelf for each set of rules, difficulty and range of deals."""

from typing import NamedTuple, Self

import orjson

from freecell import Difficulty, Rules
from freecell.game.deals import LAST_DRAWN_DEAL
from freecell.game.rules import stable_options
from freecell.wire import Json
from freecell.wire.parts import read_rules


class Shelf(NamedTuple):
    rules: Rules
    difficulty: Difficulty | None  # None for deals of any difficulty.
    max_deal: int = LAST_DRAWN_DEAL

    def to_json(self) -> Json:
        """The usual `max_deal` is left out, so that stored shelves keep their names."""
        fields: Json = {"rules": stable_options(self.rules), "difficulty": self.difficulty}
        return fields if self.max_deal == LAST_DRAWN_DEAL else fields | {"max_deal": self.max_deal}

    @classmethod
    def from_json(cls, fields: Json) -> Self:
        difficulty = Difficulty(fields["difficulty"]) if fields["difficulty"] else None
        return cls(read_rules(fields["rules"]), difficulty, fields.get("max_deal", LAST_DRAWN_DEAL))

    def encode(self) -> bytes:
        return orjson.dumps(self.to_json())

    @classmethod
    def decode(cls, encoded: bytes) -> Self:
        return cls.from_json(orjson.loads(encoded))

    @property
    def key(self) -> str:
        key = f"{self.rules.key}:{self.difficulty or 'any'}"
        return key if self.max_deal == LAST_DRAWN_DEAL else f"{key}:max_deal={self.max_deal}"
