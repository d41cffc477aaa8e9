# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Orders a win so that its moves work on one gain at a time, and names each move's goal.

A *gain* is a move that sends a card home or empties a column. A *stage* is the moves up to and
including the next gain, which is the *goal* of each of them.

To bring a gain forward, each earlier move is put after it if the line stays legal, reaches the same
position and repeats none. Of the gains within reach, the one that needs the fewest moves is next.
"""

from libc.string cimport memcpy, memmove

from freecell.kernel.cards cimport KING, Cards, highest, lowest, suit_of
from freecell.kernel.line cimport Line, steps_of
from freecell.kernel.moves cimport Ban, can_play, is_banned
from freecell.kernel.play cimport TO_HOME, Step, move_of, play_step, uncovered_by
from freecell.kernel.state cimport Game, Key, State, is_won, same_key

cdef enum:
    LOOK_AHEAD = 12  # The gains within this many moves compete to be the next.
    MAX_REORDERED = 32  # A first gain that is further away than this keeps its moves as they are.

cdef enum GoalKind:  # In the order of the library's `GoalKind`.
    SENDS_HOME
    EMPTIES_COLUMN
    WINS_GAME
    NO_GOAL


cdef struct Goal:
    GoalKind kind
    int card  # The card that goes home, or the base of the column that is emptied.
    int moves_ahead


cdef inline Goal play_for_gain(const Game* game, State* state, Step step) noexcept nogil:
    """Play `step`, and return what it gains.

    Of several cards that go home, this names the one that was moved there, or else the one that was
    uncovered, or else the lowest. A win names one of the kings that go home.
    """
    cdef Cards needed = state.needed
    cdef Cards uncovered = uncovered_by(game, state, move_of(state, step))
    cdef int empty_columns = state.empty_columns
    play_step(game, state, step)
    # The first card of each suit that went home. The last term leaves out a take-back's suit.
    cdef Cards sent = needed & ~state.needed & ~(state.needed << 4)
    cdef GoalKind kind = EMPTIES_COLUMN if state.empty_columns > empty_columns else NO_GOAL
    if not sent:
        return Goal(kind, step.card, 0)
    if is_won(state):
        return Goal(WINS_GAME, 4 * KING + suit_of(highest(sent)), 0)
    if step.onto == TO_HOME:
        return Goal(SENDS_HOME, step.card, 0)
    return Goal(SENDS_HOME, lowest((sent & uncovered) or sent), 0)


cdef inline void find_goals(
    const Game* game, const State* root, const Line* line, Goal* goals
) noexcept nogil:
    """Write the goal of each of the line's moves."""
    cdef State state = root[0]
    cdef int index
    for index in range(line.length):
        goals[index] = play_for_gain(game, &state, steps_of(line)[index])
    for index in range(line.length - 2, -1, -1):
        if goals[index].kind == NO_GOAL:
            goals[index] = goals[index + 1]
            goals[index].moves_ahead += 1


cdef inline int stage_length(
    const Game* game, const State* start, const Step* steps, int count, Key end, const Ban* ban
) noexcept nogil:
    """The moves up to the first gain, or 0 unless all `count` are allowed and lead to `end`."""
    cdef State state = start[0]
    cdef int index, length = 0
    for index in range(count):
        if not can_play(game, &state, steps[index]) or is_banned(ban, &state, steps[index]):
            return 0
        if play_for_gain(game, &state, steps[index]).kind != NO_GOAL and not length:
            length = index + 1
    return length if same_key(state.key, end) else 0


cdef inline int put_off_moves(
    const Game* game, const State* start, Step* steps, int count, Key end, const Ban* ban
) noexcept nogil:
    """Put each step that the last one's gain does not need after it. Returns `stage_length`."""
    cdef Step trial[MAX_REORDERED]
    cdef int index, gain = count - 1
    for index in range(count - 2, -1, -1):
        memcpy(trial, steps, count * sizeof(Step))
        memmove(&trial[index], &trial[index + 1], (gain - index) * sizeof(Step))
        trial[gain] = steps[index]
        # `gain` is an index, so a stage that is one move shorter has that many moves.
        if 0 < stage_length(game, start, trial, count, end, ban) <= gain:
            memcpy(steps, trial, count * sizeof(Step))
            gain -= 1
    return stage_length(game, start, steps, count, end, ban)


cdef inline bint repeats_position(
    const Game* game, const State* root, const Line* line, int first, const Step* trial, int count
) noexcept nogil:
    """Whether the line would go in a circle with `trial` as its `count` steps from `first`."""
    cdef Key keys[MAX_REORDERED]
    cdef State state = root[0]
    cdef int index, other, offset
    for index in range(first + count):
        play_step(game, &state, steps_of(line)[index] if index < first else trial[index - first])
        if index >= first:
            keys[index - first] = state.key
    state = root[0]
    for index in range(line.length):
        offset = index - first
        for other in range(count):
            # `keys[offset - 1]` is the present position itself.
            if same_key(state.key, keys[other]) and other != offset - 1:
                return True
        play_step(game, &state, trial[offset] if 0 <= offset < count else steps_of(line)[index])
    return False


cdef inline bint start_with_nearest_gain(
    const Game* game, const State* root, const State* start, Line* line, int first, const Ban* ban
) noexcept nogil:
    """Reorder the steps from `first`, which is at `start`, to begin with the shortest stage.

    Returns whether that stage is shorter than before.
    """
    cdef Step trial[MAX_REORDERED]
    cdef Step best[MAX_REORDERED]
    cdef Step* steps = steps_of(line) + first
    cdef State state = start[0]
    cdef int count = line.length - first, played = 0, length
    cdef int best_length = 0  # It is 0 until the first gain.
    cdef int best_count = 0  # It is 0 while the present order is the best.
    while best_length != 1 and played < min(count, LOOK_AHEAD if best_length else MAX_REORDERED):
        played += 1
        if play_for_gain(game, &state, steps[played - 1]).kind == NO_GOAL:
            continue
        best_length = best_length or played
        memcpy(trial, steps, played * sizeof(Step))
        length = put_off_moves(game, start, trial, played, state.key, ban)
        if not 0 < length < best_length:
            continue
        if not repeats_position(game, root, line, first, trial, played):
            memcpy(best, trial, played * sizeof(Step))
            best_length, best_count = length, played
    memcpy(steps, best, best_count * sizeof(Step))
    return best_count > 0


cdef inline void order_in_stages(
    const Game* game, const State* root, Line* line, const Ban* ban
) noexcept nogil:
    """Reorder a win, one stage at a time. Its moves stay the same."""
    cdef State state = root[0]
    cdef bint starts_stage = True
    cdef int index
    for index in range(line.length):
        while starts_stage and start_with_nearest_gain(game, root, &state, line, index, ban):
            pass  # Putting one move off can make another needless.
        starts_stage = play_for_gain(game, &state, steps_of(line)[index]).kind != NO_GOAL
