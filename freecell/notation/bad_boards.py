"""The errors for a board that cannot be read: each has a stable code, a cause and a location."""

from collections.abc import Iterable

from freecell.game.cards import Card
from freecell.game.errors import AmbiguousError, InvalidGameError, UnreadableError
from freecell.game.options import MAX_COLUMNS, MIN_COLUMNS
from freecell.game.rules import Rules
from freecell.words.messages import N_, excerpt


def no_board() -> UnreadableError:
    return UnreadableError("no_board", N_("The text holds no cards and no deal number"))


def too_long(limit: int) -> UnreadableError:
    template = N_("The text is longer than {limit} characters. Send one board at a time")
    return UnreadableError("board_too_long", template, limit=limit)


def too_many_tokens(limit: int) -> UnreadableError:
    template = N_("The text has more than {limit} lines, words and signs. Send one board at a time")
    return UnreadableError("board_too_long", template, limit=limit)


def ranks_from_zero() -> AmbiguousError:
    template = N_(
        "The ranks run from 0 to 12. Write them as A, 2 to 10, J, Q and K, or from 1 to 13"
    )
    return AmbiguousError("ranks_from_zero", template)


def invalid_json(line: int, character: int) -> UnreadableError:
    template = N_("The JSON breaks off or goes wrong at line {line}, character {character}")
    return UnreadableError("unreadable_json", template, line=line, character=character)


def unknown_card(text: str, where: int | str) -> UnreadableError:
    """The error for a word that is not a card. `where` is a line number or a JSON field."""
    code, text = "unknown_card", excerpt(text)
    if isinstance(where, int):
        return UnreadableError(code, N_("Line {line}: {text} is not a card"), line=where, text=text)
    return UnreadableError(code, N_("{field}: {text} is not a card"), field=where, text=text)


def suits_lost(text: str) -> UnreadableError:
    template = N_(
        "The suit signs were lost, as in {text}. "
        "Save the text as UTF-8, or write the suits as C, D, H and S"
    )
    return UnreadableError("suits_lost", template, text=excerpt(text))


def bare_numbers(text: str) -> AmbiguousError:
    template = N_(
        "Bare numbers such as {text} have no agreed meaning as cards. "
        "Write each card's rank and suit, as in QS or 10♦"
    )
    return AmbiguousError("bare_numbers", template, text=excerpt(text))


def ace_or_ten(letter: str, card: Card, missing: Card) -> AmbiguousError:
    template = N_(
        "{text} stands for both the ace and the ten: {card} appears twice and {missing} not at"
        " all. Cyrillic Т is the ace and Latin T is the ten; write A for aces and 10 for tens"
    )
    return AmbiguousError("ace_or_ten", template, text=letter.upper(), card=card, missing=[missing])


def rows_or_columns() -> AmbiguousError:
    template = N_(
        "The lines read both as rows and as columns. Set layout to rows or columns, "
        "or name each column, as in Column 1:, or mark each gap in the rows with --"
    )
    return AmbiguousError("rows_or_columns", template)


def gaps_lost(line: int, cards: Iterable[Card]) -> AmbiguousError:
    template = N_(
        "Spaces may have been lost, so {cards} in line {line} could be in other columns. "
        "Mark each gap with --, or set layout to rows if the rows line up as they are written"
    )
    return AmbiguousError("gaps_lost", template, line=line, cards=list(cards))


def line_breaks_lost(line: int) -> AmbiguousError:
    template = N_("Line {line} does not show where each column ends. Put / between the columns")
    return AmbiguousError("line_breaks_lost", template, line=line)


def floating_card(line: int, card: Card) -> UnreadableError:
    template = N_("Line {line}: {card} follows a gap, but a column has no gaps")
    return UnreadableError("floating_card", template, line=line, card=card)


def row_too_long(line: int, width: int) -> UnreadableError:
    template = N_("Line {line} is wider than a row, as rules.columns is {expected}")
    return UnreadableError("row_too_long", template, line=line, expected=width)


def wrong_width(widths: list[int], rules: Rules) -> InvalidGameError:
    """`widths` are the numbers of columns that the text could have."""
    template = (
        N_(
            "The text has {widths:or} columns, but rules.columns is {expected}."
            " Choose its game or set rules.columns to {widths:or}."
            " Write an empty column as a colon"
        )
        if MIN_COLUMNS <= widths[0] <= MAX_COLUMNS
        else N_(
            "The text has {found:# column|# columns}, but rules.columns is {expected}."
            " Write an empty column as a colon"
        )
    )
    params = {"found": widths[-1], "widths": widths, "expected": rules.columns}
    return InvalidGameError("wrong_column_count", template, **params)


def unclear_empty_columns() -> AmbiguousError:
    template = N_("The blank lines do not show which columns are empty. Write each as a colon")
    return AmbiguousError("empty_columns_unclear", template)


def card_in_remark(line: int, card: Card) -> UnreadableError:
    template = N_(
        "Line {line} holds {card}, but not where it is. Write it in a column, or after Cells:"
    )
    return UnreadableError("card_in_remark", template, line=line, card=card)


def saved_game() -> UnreadableError:
    return UnreadableError(
        "saved_game", N_("Saved games are not read. Give the deal's number, or write out the cards")
    )


def second_board(line: int) -> UnreadableError:
    template = N_("Line {line} gives the cells or the foundations again. Send one board at a time")
    return UnreadableError("more_than_one_board", template, line=line)


def unclear_line(line: int) -> AmbiguousError:
    template = N_(
        "Line {line} does not show whether its cards are in cells, home or in the columns. "
        "Write two lines that start with Cells: and Foundations:"
    )
    return AmbiguousError("cells_or_foundations", template, line=line)


def unclear_foundation(cards: Iterable[Card]) -> InvalidGameError:
    template = N_(
        "The foundations list {cards}. Give each suit once: its top card, or its whole pile"
    )
    return InvalidGameError("invalid_foundations", template, cards=list(cards))


def foundations_needed(missing: list[Card]) -> InvalidGameError:
    template = N_("Missing cards: {missing}. If they are home, give the foundations")
    return InvalidGameError("missing_card", template, missing=missing)


def duplicate_in_lines(
    duplicates: list[Card], lines: list[int | str], missing: list[Card]
) -> InvalidGameError:
    if len(lines) == 1:
        template = N_("{card} is in line {line}, but the foundations show that it is home")
    elif missing:
        template = N_("{card} is in line {line} and again in line {again}; missing: {missing}")
    else:
        template = N_("{card} appears more than once, in line {line} and again in line {again}")
    where = {"line": lines[0], "again": lines[1] if lines[1:] else None}
    cards = {"card": duplicates[0], "duplicates": duplicates, "missing": missing}
    return InvalidGameError("duplicate_card", template, **where, **cards)


def missing_cards(missing: list[Card]) -> InvalidGameError:
    return InvalidGameError("missing_card", N_("Missing cards: {missing}"), missing=missing)
