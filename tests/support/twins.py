"""Small, cramped positions with many loose twins, which are the ones that test swaps."""

from freecell import Autoplay, EmptyColumns, Position, Rules, Runs
from freecell.game.cards import DECK


def random_cramped_rules(rng):
    cells = rng.choice([0, 1, 1, 2])
    empty_columns = rng.choice(list(EmptyColumns))
    return Rules(
        cells=cells,
        take_back=rng.random() < 0.4,
        autoplay=rng.choice([*Autoplay, Autoplay.ALL]),
        runs=rng.choice(list(Runs)),
        columns=rng.choice([4, 4, 5, 5, 6] if empty_columns == "any" else [4, 5, 6, 7, 8, 9, 10]),
        empty_columns=empty_columns,
        dealt_to_cells=rng.randint(0, cells),
        autoplay_at_start=rng.random() < 0.7,
    )


def random_position_with_runs(rng, rules):
    """About half of them have a pair of twins at two bases."""
    foundations = [rng.randint(3, 10) for _ in range(4)]
    cards = [card for card in DECK if card.rank > foundations[card.suit_index]]
    rng.shuffle(cards)
    if rng.random() < 0.5:
        rank = rng.randint(max(foundations) + 1, 13)
        cards.sort(key=lambda card: (card.rank, card.is_red) == (rank, True))
    columns = [[cards.pop()] for _ in range(rules.columns)]
    cells = [cards.pop() for _ in range(min(rng.randint(0, rules.cells), len(cards)))]
    while cards:
        column = rng.choice(columns)
        fitting = [card for card in cards if rules.fits(card, column[-1])]
        column.append(fitting[0] if fitting and rng.random() < 0.6 else cards[-1])
        cards.remove(column[-1])
    return Position(columns, cells, foundations, rules)


def mutant(rng, position):
    """`position` with one card moved anywhere in the columns, or two cards exchanged."""
    columns = list(map(list, position.columns))
    one, other = rng.choice(list(filter(None, columns))), rng.choice(columns)
    at = rng.randrange(len(one))
    if other and rng.random() < 0.5:
        to = rng.randrange(len(other))
        one[at], other[to] = other[to], one[at]
    else:
        card = one.pop(at)
        other.insert(rng.randint(0, len(other)), card)
    return Position(columns, position.cells, position.foundations, position.rules)
