# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""What the coach decides about a known win, for Python and JavaScript."""

from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX

from freecell.kernel.budget cimport Budget, Buffer, never_stop, release, reserve
from freecell.kernel.cards cimport highest, lowest, only, rank_of
from freecell.kernel.layout cimport Layout, load
from freecell.kernel.line cimport Line, append_line, append_step, steps_of
from freecell.kernel.moves cimport Ban, can_play
from freecell.kernel.neighbourhood cimport (
    Neighbourhood, release_neighbourhood, search_neighbourhood,
)
from freecell.kernel.play cimport TO_HOME, Step, autoplay, play_step
from freecell.kernel.rules cimport BY_SUIT, Rules, game_policy, safe_cards
from freecell.kernel.single_moves cimport split_line
from freecell.kernel.stages cimport NO_GOAL, Goal, find_goals, order_in_stages, play_for_gain
from freecell.kernel.state cimport NO_BED, Game, State, bed_of, is_won

cdef enum:
    MAX_ADVICE_BYTES = 32 << 20
    OTHER_WIN_POSITIONS = 4000  # The neighbourhood in which another first move is looked for.


# A position and a line from it, under the game's own autoplay.
cdef struct Adviser:
    Budget budget
    Game game
    State root
    State end  # The position after `line`, while it is being added.
    Line line
    Line scratch
    Buffer goals
    Neighbourhood near


cdef inline void start_advice(Adviser* adviser, const Layout* layout, Rules rules) noexcept nogil:
    """Load a position, with an empty line. A new `Adviser` must be all zeros."""
    cdef Budget* budget = &adviser.budget
    budget.max_positions, budget.deadline, budget.max_bytes = INT64_MAX, INFINITY, MAX_ADVICE_BYTES
    budget.wants_stop = never_stop
    load(&adviser.game, &adviser.root, layout, rules, game_policy(&rules))
    if rules.autoplay_at_start:
        autoplay(&adviser.game, &adviser.root)
    adviser.end, adviser.line.length = adviser.root, 0


cdef inline bint add_to_line(Adviser* adviser, Step step) noexcept nogil:
    """False if the step is illegal, or memory runs out."""
    if not can_play(&adviser.game, &adviser.end, step):
        return False
    play_step(&adviser.game, &adviser.end, step)
    return append_step(&adviser.budget, &adviser.line, step)


cdef inline const Goal* list_goals(Adviser* adviser) noexcept nogil:
    """The goal of each move. NULL if memory runs out."""
    if not reserve(&adviser.budget, &adviser.goals, (adviser.line.length + 1) * sizeof(Goal)):
        return NULL
    find_goals(&adviser.game, &adviser.root, &adviser.line, <Goal*>adviser.goals.data)
    return <Goal*>adviser.goals.data


cdef inline bint split_into_single_cards(Adviser* adviser) noexcept nogil:
    """Replace the line by one with its supermoves split. False if memory runs out."""
    adviser.line, adviser.scratch = adviser.scratch, adviser.line
    return split_line(
        &adviser.budget, &adviser.game, &adviser.root, &adviser.scratch, &adviser.line
    )


cdef inline bint find_other_win(Adviser* adviser, bint until_home, int max_length) noexcept nogil:
    """Replace the win by a nearby one of at most `max_length` moves, with its first move banned.

    The ban holds at the root or, with `until_home`, until a foundation changes.
    """
    cdef const State* root = &adviser.root
    cdef Line* other = &adviser.scratch
    cdef Ban ban = Ban(steps_of(&adviser.line)[0], until_home, root.key, root.needed)
    other.length, adviser.near.ban = 0, &ban
    if not (
        append_line(&adviser.budget, other, &adviser.line)
        and search_neighbourhood(
            &adviser.budget, &adviser.near, &adviser.game, root, OTHER_WIN_POSITIONS, other
        )
        and other.length <= max_length
    ):
        return False
    order_in_stages(&adviser.game, root, other, &ban)
    adviser.line, adviser.scratch = adviser.scratch, adviser.line
    return True


cdef inline bint avoid_first_move(Adviser* adviser, int max_length) noexcept nogil:
    """Replace the win by one that starts otherwise. False if there is none nearby.

    It prefers a win that does without that move until a card has gone home. One that only puts the
    move off is not worth an extra move.
    """
    return (
        find_other_win(adviser, True, max_length)
        or find_other_win(adviser, False, adviser.line.length)
    )


cdef inline bint can_finish(const Game* game, const State* state) noexcept nogil:
    """Whether no card lies on a lower one, so that all can go home in order."""
    cdef int column, bed, head
    for column in range(game.rules.columns):
        bed, head = bed_of(state, column), highest(state.runs[column] | 1)
        while bed != NO_BED:
            if rank_of(head) > rank_of(lowest(game.beds[bed].run)):
                return False
            bed, head = game.beds[bed].under, highest(game.beds[bed].run)
    return True


cdef inline bint add_finish(Adviser* adviser) noexcept nogil:
    """If `can_finish`, add the moves that send the cards home. False if memory runs out."""
    cdef const State* end = &adviser.end
    if not can_finish(&adviser.game, end):
        return True
    while not is_won(end):
        if not add_to_line(adviser, Step(lowest(end.needed & (end.tops | end.cells)), TO_HOME)):
            return False
    return True


cdef inline bint is_harmless(const Game* game, const State* state, Step step) noexcept nogil:
    """Whether `step` sends home a card that no other card could still need to lie on."""
    return step.onto == TO_HOME and (
        game.rules.build == BY_SUIT or only(step.card) & safe_cards(state.home)
    )


cdef inline int rescue_length(
    const Adviser* adviser, int count, int max_count, bint counts_harmless
) noexcept nogil:
    """How many of the win's moves a rescue gives.

    After `count` moves it goes on until it has made a gain and left a free cell or an empty column,
    if that happens within `max_count`; otherwise it gives just `count`. Without `counts_harmless`,
    harmless moves are not counted, and it stops once the cards can go home in order.
    """
    cdef const Game* game = &adviser.game
    cdef State state = adviser.root
    cdef Step step
    cdef int played, counted = 0, plain_length = 0
    cdef bint has_gained = False
    for played in range(1, adviser.line.length + 1):
        step = steps_of(&adviser.line)[played - 1]
        counted += counts_harmless or not is_harmless(game, &state, step)
        has_gained |= play_for_gain(game, &state, step).kind != NO_GOAL
        if counted >= count and has_gained and (state.free_cells or state.empty_columns):
            return played
        if counted >= count and not plain_length:
            plain_length = played
        if counted >= max_count or not counts_harmless and can_finish(game, &state):
            return plain_length or played
    return adviser.line.length


cdef inline void release_adviser(Adviser* adviser) noexcept nogil:
    release(&adviser.budget, &adviser.line.steps)
    release(&adviser.budget, &adviser.scratch.steps)
    release(&adviser.budget, &adviser.goals)
    release_neighbourhood(&adviser.budget, &adviser.near)
