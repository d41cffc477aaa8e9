# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Builds the root of a search from a layout of cards, which is given or dealt by number."""

from libc.stdint cimport uint32_t, uint64_t, uint8_t
from libc.string cimport memset

from freecell.kernel.cards cimport DECK_SIZE, Cards, lowest, only, size, suit_of
from freecell.kernel.rules cimport Policy, Rules, taken_by
from freecell.kernel.state cimport (
    AT_HOME, IN_CELL, MAX_COLUMNS, NO_BED, Bed, Game, State, change_digit, digit_in_column,
    holders_of, set_run, with_field,
)


cdef struct Layout:
    uint8_t columns[MAX_COLUMNS][DECK_SIZE]
    uint8_t heights[MAX_COLUMNS]
    uint8_t home[4]
    Cards cells


cdef inline void deal_layout(Layout* layout, uint64_t number, const Rules* rules) noexcept nogil:
    """Deal the cards of the Microsoft deal `number`, with the usual extension beyond 2^31."""
    cdef uint8_t deck[DECK_SIZE]
    cdef uint32_t seed = <uint32_t>number
    cdef uint32_t draw, dealt, left, card
    cdef int column = 0
    cdef uint32_t on_table = DECK_SIZE - rules.dealt_to_cells
    memset(layout.heights, 0, sizeof(layout.heights))
    memset(layout.home, 0, sizeof(layout.home))
    layout.cells = 0
    for card in range(DECK_SIZE):
        deck[card] = card
    for dealt in range(DECK_SIZE):
        seed = seed * 214013U + 2531011U
        draw = seed >> 16
        if number >> 32:
            draw += 1
        else:
            draw = draw | 0x8000U if number >> 31 else draw & 0x7FFFU
        left = DECK_SIZE - dealt
        card = deck[draw % left]
        deck[draw % left] = deck[left - 1]
        if dealt < on_table:
            layout.columns[column][layout.heights[column]] = card
            layout.heights[column] += 1
            column = column + 1 if column + 1 < rules.columns else 0
        else:
            layout.cells |= only(card)


cdef inline void set_digit_values(Game* game) noexcept nogil:
    """Work out the place value of each card's digit in a key. Two suits share each word."""
    cdef uint64_t value = 1
    cdef int card
    for card in range(DECK_SIZE - 1, -1, -1):
        game.digit_value[card] = value << (32 * (suit_of(card) >> 1))
        if suit_of(card) == 0:
            value *= 5


cdef inline void load_column(
    Game* game, State* root, const Layout* layout, int column
) noexcept nogil:
    """Split a column into runs. Each run but the top one completes another bed."""
    cdef Cards run = 0
    cdef int bed = NO_BED
    cdef int depth, card
    for depth in range(layout.heights[column]):
        card = layout.columns[column][depth]
        if run and not holders_of(game, only(card)) & only(lowest(run)):
            game.beds[game.bed_count] = Bed(game.beds[bed].cards | run, run, bed)
            bed = game.bed_count
            game.bed_count += 1
            run = 0
        change_digit(game, &root.key, card, digit_in_column(run, bed))
        run |= only(card)
    set_run(game, root, column, run)
    root.beds = with_field(root.beds, column, bed)


cdef inline void load(
    Game* game, State* root, const Layout* layout, Rules rules, Policy policy
) noexcept nogil:
    """Fill in `game` and `root` from `layout`, without running autoplay."""
    cdef int column, card
    game.rules = rules
    game.policy = policy
    game.beds[NO_BED] = Bed(0, 0, NO_BED)
    game.bed_count = 1
    set_digit_values(game)

    memset(root, 0, sizeof(State))
    root.empty_columns = rules.columns
    for column in range(rules.columns):
        load_column(game, root, layout, column)
    root.cells = layout.cells
    root.free_cells = rules.cells - size(layout.cells)
    for card in range(DECK_SIZE):
        if layout.cells & only(card):
            change_digit(game, &root.key, card, IN_CELL)
        elif card < 4 * layout.home[suit_of(card)]:
            change_digit(game, &root.key, card, AT_HOME)
    for card in range(4):
        root.home[card] = layout.home[card]
        root.needed |= only(4 * layout.home[card] + card)
    root.automatic = root.needed & taken_by(game.policy, root.home)
