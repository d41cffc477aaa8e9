# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""The rules' options, and what follows from them for a search."""

from libc.stdint cimport uint8_t

from freecell.kernel.cards cimport BLACK, DECK, RED, Cards, ranks_below

# The first three are *manual*: they take the same cards in every win, and the player the rest.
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


cdef struct Rules:
    int cells
    int dealt_to_cells
    bint by_suit
    bint kings_only
    bint take_back
    Policy autoplay
    RunLimit runs


cdef inline bint is_manual(const Rules* rules) noexcept nogil:
    return rules.autoplay < SAFE


cdef inline bint autoplay_can_lose(const Rules* rules) noexcept nogil:
    """A harmless card may be needed to hold one that is taken back. A two-ahead card never is."""
    if rules.by_suit:
        return False
    return rules.autoplay == ALL or rules.take_back and rules.autoplay in (SAFE, SAFE_OR_TWO_AHEAD)


cdef inline Policy own_policy(const Rules* rules) noexcept nogil:
    return ALL if rules.by_suit and not is_manual(rules) else rules.autoplay


cdef inline Policy folded_policy(const Rules* rules) noexcept nogil:
    """What a search plays inside its moves. Harmless cards cost no win, and no move either."""
    if is_manual(rules) and not rules.take_back:
        return ALL if rules.by_suit else SAFE
    return own_policy(rules)


cdef inline Cards safe_cards(const uint8_t* home) noexcept nogil:
    cdef int black = max(min(home[0], home[3]), 1)
    cdef int red = max(min(home[1], home[2]), 1)
    return (BLACK & ranks_below(red + 1)) | (RED & ranks_below(black + 1))


cdef inline Cards two_ahead_cards(const uint8_t* home) noexcept nogil:
    cdef int black = min(home[0], home[3])
    cdef int red = min(home[1], home[2])
    return BLACK & ranks_below(min(red + 2, black + 3)) | RED & ranks_below(min(black + 2, red + 3))


cdef inline Cards taken_by(Policy policy, const uint8_t* home) noexcept nogil:
    """The cards that pass the policy's test, whether or not they are next."""
    if policy == SAFE:
        return safe_cards(home)
    if policy == ALL:
        return DECK
    if policy < SAFE:
        return ranks_below(policy)
    return two_ahead_cards(home) | (safe_cards(home) if policy == SAFE_OR_TWO_AHEAD else 0)


cdef inline int longest_run(const Rules* rules, int free_cells, int spare_columns) noexcept nogil:
    if rules.kings_only:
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
