"""Finds the moves in a published solution, skipping titles, counts and a solver's remarks."""

import re
from typing import Final

from freecell.game.rules import CLASSIC
from freecell.notation.decoding import clean_text
from freecell.notation.standard import MOVE, SENTENCE, lacking_names, normalize_move

# A heading, and what Freecell Solver prints around and between its moves.
_REMARK: Final = re.compile(
    r"#|```|-=-=|====|: |:$|Foundations:|Freecells:|This game is|This scan|Total number of"
    r"|I could not solve|Iterations count"
)
LINE_ENDS: Final = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"
_LINE: Final = re.compile(rf"[^\s\ufeff][^{LINE_ENDS}]*")
_WORD: Final = re.compile(r"[^\s,;\ufeff]+")
_RUN_TOGETHER: Final = re.compile(f"(?:{MOVE.pattern})++")  # Moves with no spaces: 3a328h.
_EACH_MOVE: Final = re.compile(re.sub(r"\((?!\?)", "(?:", MOVE.pattern))  # `MOVE` without groups.
# A deal's number at the start of a line. Without a colon, it may be a move such as 32.
_NUMBER: Final = re.compile(r"\d{1,10} ?:|(\d{1,10})(?: ?[,;]|\s*$)")
# A CSV row `deal,length,moves`, perhaps with a solver's counters after it.
_ROW: Final = re.compile(r"\s*\d{1,10}, ?(\d{1,4}),([^,]*+)((?:, ?\d++)*+)\s*")
_MAX_HEADING_LENGTH: Final = 300
_MAX_HEADING_LINES: Final = 10


def split_moves(text: str, columns: int = CLASSIC.columns) -> list[str]:
    """Split `text` into one string for each move, without parsing the moves.

    If every line looks like a heading, none is skipped, so that the caller gets an error about it.
    The game's `columns` decide whether a number such as 90 can be a move.
    """
    text = text if text.isascii() and "\x1b" not in text and "\0" not in text else _cleaned(text)
    if row := _ROW.fullmatch(text):
        moves = split_moves(row[2], columns)
        if int(row[1]) == len(moves) or not (row[3] or _is_move(row[1], columns)):
            return moves
    lines = [line for line in _LINE.findall(text) if not _REMARK.match(line)]
    for index, line in enumerate(lines[:_MAX_HEADING_LINES]):
        if rest := _after_heading(line, columns):
            moves = [
                move for text in (rest, *lines[index + 1 :]) for move in _moves_in(text, columns)
            ]
            return moves[1:] if _starts_with_count(moves, columns) else moves
    return [move for line in lines for move in _moves_in(line, columns)]


def _cleaned(text: str) -> str:
    return clean_text(text.replace("\ufeff", " "))


def _is_move(word: str, columns: int) -> bool:
    """Whether `word` is a move in notation. Only a wide enough game has columns `9` and `0`."""
    found = MOVE.fullmatch(normalize_move(word, columns))
    return found is not None and not {*found.group(1, 2)} & lacking_names(columns)


def _moves_in(line: str, columns: int) -> list[str]:
    # A Freecell Solver sentence. A damaged one is kept whole too, for the error to quote.
    if re.match(r"(?i)move \S+ cards? ", line):
        return [line.strip()]
    words = _WORD.findall(line.removeprefix("Move: "))
    if max(map(len, words), default=0) < 4:
        return words
    return [move for word in words for move in _split_run_together(word, columns)]


def _split_run_together(word: str, columns: int) -> list[str]:
    if len(word) > 3 and _RUN_TOGETHER.fullmatch(normalize_move(word)):
        moves: list[str] = _EACH_MOVE.findall(normalize_move(word))
        if all(_is_move(move, columns) for move in set(moves)):
            return moves
    return [word]


def _after_heading(line: str, columns: int) -> str:
    """The rest of `line` after any deal number or title. It is for lines before the first move."""
    if (number := _NUMBER.match(line)) and not _is_move(number[1] or "", columns):
        line = line[number.end() :].strip()
    heading, colon, rest = line.partition(":")
    words = _moves_in(heading[:_MAX_HEADING_LENGTH], columns)
    others = [word for word in words if not (_is_move(word, columns) or SENTENCE.match(word))]
    # A line of moves with a typo must not be taken for a title, so a title needs a real word, and
    # at most two numbers that look like moves.
    has_a_word = any(re.search(r"[^\W\d]{3}", word) for word in others)
    numbers = [word for word in words if word not in others]
    if (
        has_a_word
        and len(heading) <= _MAX_HEADING_LENGTH
        and len(numbers) <= 2
        and all(map(str.isdigit, numbers))
    ):
        return _after_heading(rest.strip(), columns) if colon and rest.count(":") < 3 else rest
    return line


def _starts_with_count(moves: list[str], columns: int) -> bool:
    """Whether the first entry is not a move, but the number of moves that follow."""
    return moves[:1] == [str(len(moves) - 1)] and (
        len(moves[0]) > 2 or not _is_move(moves[0], columns)
    )
