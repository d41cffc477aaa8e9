"""The stock of solved deals is divided into shelves: one for each set of rules and difficulty."""

from typing import NamedTuple, Self

import orjson

from freecell import Difficulty, Rules
from freecell.game.rules import stable_options
from freecell.wire import Json
from freecell.wire.parts import read_rules


class Shelf(NamedTuple):
    rules: Rules
    difficulty: Difficulty | None  # None for deals of any difficulty.

    def to_json(self) -> Json:
        return {"rules": stable_options(self.rules), "difficulty": self.difficulty}

    @classmethod
    def from_json(cls, fields: Json) -> Self:
        difficulty = fields["difficulty"]
        return cls(read_rules(fields["rules"]), Difficulty(difficulty) if difficulty else None)

    def encode(self) -> bytes:
        return orjson.dumps(self.to_json())

    @classmethod
    def decode(cls, encoded: bytes) -> Self:
        return cls.from_json(orjson.loads(encoded))

    @property
    def key(self) -> str:
        return f"{self.rules.key}:{self.difficulty or 'any'}"
