# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Splits each supermove of a line into the fewest moves of single cards."""

from freecell.kernel.budget cimport Budget
from freecell.kernel.cards cimport Cards, highest, lowest, lowest_only, only, rank_of, size, suit_of
from freecell.kernel.line cimport Line, append_step, steps_of
from freecell.kernel.moves cimport can_play
from freecell.kernel.play cimport TO_CELL, TO_EMPTY_COLUMN, Step, cards_moved, move_of, play_step
from freecell.kernel.rules cimport KINGS_ONLY
from freecell.kernel.state cimport Game, State, same_key

cdef enum:
    LONGEST_RUN = 13
    IMPOSSIBLE = 1 << 12  # The cost of a split for which there is no room.


cdef struct Splitter:
    Budget* budget
    const Game* game
    Line* singles  # The converted line so far.
    State state
    int free_cells  # At the start of the current supermove.
    bint failed  # The current supermove cannot be split.
    bint out_of_memory


cdef inline int cards_set_aside(int length, int free_cells, int spare_columns) noexcept nogil:
    """How many of a run's cards wait in a spare column, in the split with the fewest moves.

    It is 0 if the cells are enough, or if nothing is.
    """
    cdef int costs[LONGEST_RUN + 1]  # For each length, with the spare columns counted so far.
    cdef int cards, aside, cost, best = 0
    for cards in range(1, length + 1):
        costs[cards] = 2 * cards - 1 if cards <= free_cells + 1 else IMPOSSIBLE
    for _ in range(spare_columns):
        for cards in range(length, free_cells + 1, -1):
            costs[cards] = IMPOSSIBLE
            for aside in range(1, cards):
                cost = 2 * costs[aside] + costs[cards - aside]
                if cost < costs[cards]:
                    costs[cards] = cost
                    best = aside if cards == length else best
    return best


cdef inline void move_card(Splitter* splitter, int card, int onto) noexcept nogil:
    """Move `card`, unless autoplay has sent it home earlier in this supermove."""
    cdef Step step = Step(card, onto)
    if splitter.failed or rank_of(card) < splitter.state.home[suit_of(card)]:
        return
    splitter.failed = not can_play(splitter.game, &splitter.state, step)
    if not splitter.failed:
        splitter.out_of_memory |= not append_step(splitter.budget, splitter.singles, step)
        play_step(splitter.game, &splitter.state, step)


cdef inline void move_singly(Splitter* splitter, Cards run, int onto, int spare) noexcept nogil:
    """Move `run` card by card, by way of the free cells and `spare` empty columns."""
    cdef Cards rest = run
    cdef int aside = cards_set_aside(size(run), splitter.free_cells, spare)
    if aside:
        for _ in range(aside):
            rest ^= lowest_only(rest)
        move_singly(splitter, run ^ rest, TO_EMPTY_COLUMN, spare - 1)
        move_singly(splitter, rest, onto, spare - 1)
        move_singly(splitter, run ^ rest, lowest(rest), spare - 1)
        return
    while rest != lowest_only(rest):
        move_card(splitter, lowest(rest), TO_CELL)
        rest ^= lowest_only(rest)
    while run:
        move_card(splitter, highest(run), onto)
        onto = highest(run)
        run ^= only(onto)


cdef inline void split_step(Splitter* splitter, Step step) noexcept nogil:
    """A supermove stays whole if single cards cannot reach the same position.

    With `unlimited` runs there may be too little room, and autoplay that can lose may take a card
    that the run would have kept covered.
    """
    cdef State after = splitter.state
    cdef int length = splitter.singles.length
    cdef int spare = after.empty_columns - (step.onto == TO_EMPTY_COLUMN)
    splitter.free_cells, splitter.failed = after.free_cells, False
    move_singly(
        splitter,
        cards_moved(&after, move_of(&after, step)),
        step.onto,
        0 if splitter.game.rules.empty_columns == KINGS_ONLY else spare,
    )
    play_step(splitter.game, &after, step)
    if splitter.failed or not same_key(splitter.state.key, after.key):
        splitter.state, splitter.singles.length = after, length
        splitter.out_of_memory |= not append_step(splitter.budget, splitter.singles, step)


cdef inline bint split_line(
    Budget* budget, const Game* game, const State* root, const Line* line, Line* singles
) noexcept nogil:
    """Store the single-card form of `line` in `singles`. False if memory runs out."""
    cdef Splitter splitter = Splitter(budget, game, singles, root[0], 0, False, False)
    cdef int index
    singles.length = 0
    for index in range(line.length):
        split_step(&splitter, steps_of(line)[index])
    return not splitter.out_of_memory
