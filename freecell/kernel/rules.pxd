# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""The rules of a game, and what they mean for autoplay and for the length of a supermove."""

from libc.stdint cimport uint8_t

from freecell.kernel.cards cimport BLACK, DECK, RED, Cards, ranks_below

# Autoplay policies. The first three are *manual*: autoplay takes the same few cards in every win,
# and the player sends the rest home.
cdef enum Policy:
    OFF
    ACES
    ACES_AND_TWOS
    SAFE
    TWO_AHEAD
    SAFE_OR_TWO_AHEAD
    ALL

cdef enum RunLimit:
    STANDARD
    LINEAR
    ADDITIVE
    CELLS
    SINGLE
    UNLIMITED

cdef enum Build:
    ALTERNATE
    BY_SUIT

cdef enum EmptyColumns:
    ANY_CARD
    KINGS_ONLY


# The options of the library's `Rules`. The fields, and the values of each enum, are in its order.
cdef struct Rules:
    int cells
    bint take_back
    Policy autoplay
    RunLimit runs
    int columns
    Build build
    EmptyColumns empty_columns
    int dealt_to_cells
    bint autoplay_at_start


cdef inline bint is_manual(const Rules* rules) noexcept nogil:
    return rules.autoplay < SAFE


cdef inline bint autoplay_can_lose(const Rules* rules) noexcept nogil:
    """Whether this game's autoplay can turn a winnable position into a lost one.

    `all` can. With take-back `safe` can too, because a card that it sends home may be needed to
    hold one that is taken back. A card that passes the `two_ahead` test is never needed for that.
    """
    if rules.build == BY_SUIT:
        return False
    return rules.autoplay == ALL or rules.take_back and rules.autoplay in (SAFE, SAFE_OR_TWO_AHEAD)


cdef inline Policy game_policy(const Rules* rules) noexcept nogil:
    """The autoplay that the game applies. When building by suit, every next card is safe."""
    return ALL if rules.build == BY_SUIT and not is_manual(rules) else rules.autoplay


cdef inline Policy search_policy(const Rules* rules) noexcept nogil:
    """The autoplay that a search applies as part of each move.

    Under a manual policy without take-back, the search also sends every safe card home. That loses
    no win, and costs no extra move because the card has to go home in any case.
    """
    if is_manual(rules) and not rules.take_back:
        return ALL if rules.build == BY_SUIT else SAFE
    return game_policy(rules)


cdef inline Cards safe_cards(const uint8_t* home) noexcept nogil:
    """Aces, twos, and the cards for which both cards that fit on them are already home."""
    cdef int black = max(min(home[0], home[3]), 1)
    cdef int red = max(min(home[1], home[2]), 1)
    return (BLACK & ranks_below(red + 1)) | (RED & ranks_below(black + 1))


cdef inline Cards two_ahead_cards(const uint8_t* home) noexcept nogil:
    """Cards at most two ranks above the other colour's foundations, and three above their own's."""
    cdef int black = min(home[0], home[3])
    cdef int red = min(home[1], home[2])
    return BLACK & ranks_below(min(red + 2, black + 3)) | RED & ranks_below(min(black + 2, red + 3))


cdef inline Cards taken_by(Policy policy, const uint8_t* home) noexcept nogil:
    """The cards that `policy` would send home once they are uncovered and next in their suit."""
    if policy == SAFE:
        return safe_cards(home)
    if policy == ALL:
        return DECK
    if policy < SAFE:
        return ranks_below(policy)
    return two_ahead_cards(home) | (safe_cards(home) if policy == SAFE_OR_TWO_AHEAD else 0)


cdef inline int longest_run(const Rules* rules, int free_cells, int spare_columns) noexcept nogil:
    """The most cards that one move may carry. `spare_columns` excludes the move's target."""
    if rules.empty_columns == KINGS_ONLY:
        spare_columns = 0
    if rules.runs == STANDARD:
        return (free_cells + 1) << spare_columns
    if rules.runs == LINEAR:
        return (free_cells + 1) * (spare_columns + 1)
    if rules.runs == ADDITIVE:
        return free_cells + spare_columns + 1
    if rules.runs == CELLS:
        return free_cells + 1
    return 1 if rules.runs == SINGLE else 13
