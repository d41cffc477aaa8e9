"""Finds the moves in a text as it was published: among titles, counts and a solver's remarks."""

import re
from collections.abc import Iterator
from typing import Final

from freecell.notation.decoding import tidy
from freecell.notation.standard import MOVE, SENTENCE, plain

# A heading, and what Freecell Solver prints around and between its moves.
_REMARK: Final = re.compile(
    r"#|```|-=-=|====|: |:$|Foundations:|Freecells:|This game is|This scan|Total number of"
    r"|I could not solve|Iterations count"
)
LINE_ENDS: Final = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"
_LINE: Final = re.compile(rf"[^\s\ufeff][^{LINE_ENDS}]*")
_WORD: Final = re.compile(r"[^\s,;\ufeff]+")
_RUN_TOGETHER: Final = re.compile(f"(?:{MOVE.pattern})++")
_EACH_MOVE: Final = re.compile(re.sub(r"\((?!\?)", "(?:", MOVE.pattern))
_NUMBER: Final = re.compile(r"\d{1,10} ?:|(?:\d{3,10}|\d?[09]|9\d)(?: ?[,;]|\s*$)")
_NUMBER_AND_LENGTH: Final = re.compile(r"\s*\d{1,10}, ?(\d{1,4}),(?=[^,]*$)")
_LONGEST_HEADING: Final = 300
_MOST_HEADINGS: Final = 10


def split_moves(text: str) -> list[str]:
    """The separate moves of `text`, still unread. A text with no move at all has no heading."""
    text = text if text.isascii() and "\x1b" not in text and "\0" not in text else _tidied(text)
    if counted := _NUMBER_AND_LENGTH.match(text):
        moves = split_moves(text[counted.end() :])
        if not MOVE.fullmatch(counted[1]) or int(counted[1]) == len(moves):
            return moves
    lines = [line for line in _LINE.findall(text) if not _REMARK.match(line)]
    for index, line in enumerate(lines[:_MOST_HEADINGS]):
        if rest := _after_heading(line):
            moves = [move for it in (rest, *lines[index + 1 :]) for move in _moves_in(it)]
            return moves[1:] if _is_their_count(moves) else moves
    return [move for line in lines for move in _moves_in(line)]


def _tidied(text: str) -> str:
    return tidy(text.replace("\ufeff", " "))


def _moves_in(line: str) -> list[str]:
    if re.match(r"(?i)move \S+ cards? ", line):  # Also a damaged one, to be quoted whole.
        return [line.strip()]
    words = _WORD.findall(line.removeprefix("Move: "))
    return words if max(map(len, words), default=0) < 4 else [*_parted(words)]


def _parted(words: list[str]) -> Iterator[str]:
    for word in words:
        if len(word) > 3 and _RUN_TOGETHER.fullmatch(plain(word)):
            yield from _EACH_MOVE.findall(plain(word))
        else:
            yield word


def _after_heading(line: str) -> str:
    """What is left of a line that no move comes before, without a deal's number or a title."""
    if number := _NUMBER.match(line):
        line = line[number.end() :].strip()
    heading, colon, rest = line.partition(":")
    words = _moves_in(heading[:_LONGEST_HEADING])
    others = [word for word in words if not (MOVE.fullmatch(plain(word)) or SENTENCE.match(word))]
    # A slip among moves must not pass for a title, which may hold a number or two.
    wordy = any(re.search(r"[^\W\d]{3}", word) for word in others)
    numbers = [word for word in words if word not in others]
    if (
        wordy
        and len(heading) <= _LONGEST_HEADING
        and len(numbers) <= 2
        and all(map(str.isdigit, numbers))
    ):
        return _after_heading(rest.strip()) if colon and rest.count(":") < 3 else rest
    return line


def _is_their_count(moves: list[str]) -> bool:
    return moves[:1] == [str(len(moves) - 1)] and not MOVE.fullmatch(moves[0])
