"""Every JSON answer, defined once for HTTP, the job store and `--json`.

A search's body has no language, so it can be stored; `word` adds the sentences on the way out.
"""

from freecell.shapes.lookups import (
    deal_body,
    error_body,
    inspect_body,
    rated_deal_body,
    verify_body,
)
from freecell.shapes.parts import Body, place_json, position_json, rules_json
from freecell.shapes.searches import Kind, Question, answer, recall
from freecell.shapes.wording import word

__all__ = [
    "Body",
    "Kind",
    "Question",
    "answer",
    "deal_body",
    "error_body",
    "inspect_body",
    "place_json",
    "position_json",
    "rated_deal_body",
    "recall",
    "rules_json",
    "verify_body",
    "word",
]
