# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Beam search, which looks for a shorter win than a known one.

Level n holds the best positions found at a cost of n moves from the root. The furthest position
reached on the known line is always kept, so the beam cannot die out where few moves win.
"""

from libc.stdint cimport uint32_t

from freecell.kernel.budget cimport Budget, Buffer, release, reserve, spend_position
from freecell.kernel.cards cimport Cards, highest, up_to
from freecell.kernel.children cimport Child, list_children
from freecell.kernel.evaluation cimport Evaluation, evaluate
from freecell.kernel.line cimport Line, Link, steps_of, trace_line
from freecell.kernel.moves cimport MAX_MOVES
from freecell.kernel.play cimport TO_HOME, Move, move_of, play, play_step, step_of
from freecell.kernel.queue cimport (
    Entry, Queue, clear_queue, is_empty, pop, push_all, push_first, reserve_entries,
)
from freecell.kernel.rules cimport SINGLE, is_manual
from freecell.kernel.scorer cimport BedScore, Scorer, run_min_moves
from freecell.kernel.seen cimport Seen, clear_seen, number_of, release_seen, reserve_keys
from freecell.kernel.state cimport HOME, MAX_COLUMNS, Game, State, is_won
from freecell.kernel.visit_counts cimport (
    VisitCount, VisitCounts, clear_visit_counts, visit_count_of,
)

cdef enum:
    NARROW = 256  # A beam up to this width gains nothing from splitting runs into empty columns.

cdef enum BeamEnd:
    RUNNING
    FINISHED
    EXHAUSTED  # No position was dropped for lack of width, so a wider beam would find no more.
    OUT_OF_BUDGET


# A position in the beam.
cdef struct Member:
    State state
    uint32_t link


cdef struct Beam:
    const Scorer* scorer
    uint32_t width
    int level
    int cost_to_beat
    uint32_t line_reached  # The furthest position reached on the known line, as its index there.
    uint32_t line_positions  # The known line has the numbers below this in `seen`.
    Buffer line_indices  # For each of those, its last index in the line, which may repeat it.
    bint splits_runs
    bint incomplete  # Some moves were not tried.
    VisitCounts visit_counts
    Seen seen
    Buffer links
    uint32_t link_count
    Buffer members  # The current level and the previous one, which swap halves at each level.
    Queue queues[2]  # The moves into the current level and the next one, which swap likewise.


cdef inline bint is_uncounted(const Game* game, bint goes_home) noexcept nogil:
    """Whether a move costs nothing. Under a manual policy every win has the same moves home."""
    return goes_home and is_manual(&game.rules)


cdef inline int line_cost(const Game* game, const Line* line) noexcept nogil:
    cdef int index, cost = 0
    for index in range(line.length):
        cost += not is_uncounted(game, steps_of(line)[index].onto == TO_HOME)
    return cost


cdef inline Queue* queue_for(Beam* beam, Move move) noexcept nogil:
    """The queue for `move`: the next level's, or the current level's if the move costs nothing."""
    return &beam.queues[(beam.level + 1 - is_uncounted(beam.scorer.game, move.target == HOME)) & 1]


cdef inline bint mark_known_line(
    Budget* budget, Beam* beam, const State* root, const Line* known_line
) noexcept nogil:
    """Clear `seen`, and add the known line's positions."""
    cdef State state = root[0]
    cdef int index
    cdef size_t count = known_line.length + 1
    cdef size_t expected = count + <size_t>beam.width * min(beam.cost_to_beat, 32)
    if not (
        clear_seen(budget, &beam.seen, expected)
        and reserve(budget, &beam.line_indices, count * sizeof(uint32_t))
    ):
        return False
    cdef uint32_t* indices = <uint32_t*>beam.line_indices.data
    indices[number_of(&beam.seen, state.key)] = 0
    for index in range(known_line.length):
        play_step(beam.scorer.game, &state, steps_of(known_line)[index])
        indices[number_of(&beam.seen, state.key)] = index + 1
    beam.line_positions = beam.seen.count
    return True


cdef inline uint32_t line_index(const Beam* beam, uint32_t number) noexcept nogil:
    """Where the position `number` of `seen` is on the known line, or 0 if it is not on it."""
    return (<uint32_t*>beam.line_indices.data)[number] if number < beam.line_positions else 0


cdef inline bint wastes_nothing(const Evaluation* evaluation, Move move) noexcept nogil:
    """Whether `move` costs nothing, or is one of the moves that the lower bound already counts."""
    if is_uncounted(evaluation.scorer.game, move.target == HOME):
        return True
    if move.source >= MAX_COLUMNS:
        return False
    cdef Cards run = evaluation.state.runs[move.source]
    cdef const BedScore* bed = evaluation.columns[move.source].bed
    cdef int left = run_min_moves(evaluation.scorer, bed, run & ~up_to(move.card))
    return left < run_min_moves(evaluation.scorer, bed, run)


cdef inline int drop_wasteful_moves(
    const Evaluation* evaluation, Child* children, int count
) noexcept nogil:
    cdef int index, kept = 0
    for index in range(count):
        children[kept] = children[index]
        kept += wastes_nothing(evaluation, children[index].move)
    return kept


cdef inline bint queue_moves(Beam* beam, uint32_t slot) noexcept nogil:
    """Queue the moves of the member in `slot`. False if it cannot lead to a shorter win."""
    cdef Evaluation evaluation
    cdef Child children[MAX_MOVES]
    evaluate(&evaluation, beam.scorer, &(<Member*>beam.members.data)[slot].state)
    if beam.level + evaluation.min_moves >= beam.cost_to_beat:
        return False
    cdef VisitCount* region = visit_count_of(&beam.visit_counts, evaluation.region)
    region.visits += 1
    cdef int penalty = beam.scorer.weights.revisit_penalty * highest(region.visits)
    cdef int count = list_children(&evaluation, children, beam.splits_runs)
    # With no move to spare, only moves that reduce the lower bound can give a shorter win.
    if beam.level + 1 + evaluation.min_moves == beam.cost_to_beat:
        count = drop_wasteful_moves(&evaluation, children, count)
    # Moves home are listed last. If they cost nothing, their positions belong to the current level.
    while count and is_uncounted(beam.scorer.game, children[count - 1].move.target == HOME):
        count -= 1
        push_all(&beam.queues[beam.level & 1], &children[count], 1, penalty, slot)
    push_all(&beam.queues[~beam.level & 1], children, count, penalty, slot)
    return True


cdef inline void follow_known_line(
    Beam* beam, uint32_t slot, const Line* known_line
) noexcept nogil:
    """Queue the known line's next move ahead of all others."""
    cdef const State* state = &(<Member*>beam.members.data)[slot].state
    cdef Move move = move_of(state, steps_of(known_line)[beam.line_reached])
    push_first(queue_for(beam, move), slot, move)


cdef inline bint reserve_member(Budget* budget, Beam* beam) noexcept nogil:
    return (
        reserve_keys(budget, &beam.seen, 1)
        and reserve(budget, &beam.links, (beam.link_count + 1) * sizeof(Link))
        and reserve_entries(budget, &beam.queues[0], MAX_MOVES + 1)
        and reserve_entries(budget, &beam.queues[1], MAX_MOVES + 1)
    )


cdef inline BeamEnd fill_level(
    Budget* budget, Beam* beam, Line* line, uint32_t filled
) noexcept nogil:
    """Play the best queued moves until the level is full. `filled` members are already in it."""
    cdef Queue* queue = &beam.queues[beam.level & 1]
    cdef Member* members = <Member*>beam.members.data
    cdef Member* member
    cdef Link* links
    cdef Entry entry
    cdef uint32_t slot, known, number
    cdef bint follows_line
    if not clear_visit_counts(budget, &beam.visit_counts, beam.visit_counts.bits):
        return OUT_OF_BUDGET
    while filled < beam.width and not is_empty(queue):
        if not reserve_member(budget, beam):
            return OUT_OF_BUDGET
        entry = pop(queue)
        slot = (beam.level & 1) * beam.width + filled
        member = &members[slot]
        member.state = members[entry.parent].state
        play(beam.scorer.game, &member.state, entry.move)
        known = beam.seen.count  # A number below this means that the position was seen before.
        number = number_of(&beam.seen, member.state.key)
        follows_line = line_index(beam, number) > beam.line_reached
        if number < known and not follows_line:
            continue
        member.link = beam.link_count
        links = <Link*>beam.links.data
        links[member.link] = Link(
            members[entry.parent].link, step_of(&members[entry.parent].state, entry.move)
        )
        beam.link_count += 1
        if is_won(&member.state):
            return FINISHED if trace_line(budget, line, links, member.link) else OUT_OF_BUDGET
        if not spend_position(budget):
            return OUT_OF_BUDGET
        if follows_line:
            beam.line_reached = line_index(beam, number)
            follow_known_line(beam, slot, line)
        filled += queue_moves(beam, slot) or follows_line
    beam.incomplete |= not is_empty(queue)
    clear_queue(queue)
    return RUNNING


cdef inline BeamEnd run_beam(
    Budget* budget, Beam* beam, const Scorer* scorer, const State* root, uint32_t width, Line* line
) noexcept nogil:
    """Run one beam from `root`. `line` holds the known win, and is replaced by any shorter one."""
    cdef BeamEnd end = RUNNING
    beam.scorer = scorer
    beam.width = width
    beam.level = beam.line_reached = 0
    beam.link_count = 1
    beam.splits_runs = width > NARROW or scorer.game.rules.runs == SINGLE
    beam.incomplete = not beam.splits_runs
    beam.cost_to_beat = line_cost(scorer.game, line)
    clear_queue(&beam.queues[0])
    clear_queue(&beam.queues[1])
    if not (
        reserve(budget, &beam.members, 2 * <size_t>width * sizeof(Member))
        and clear_visit_counts(budget, &beam.visit_counts, highest(width) + 3)
        and mark_known_line(budget, beam, root, line)
        and reserve_member(budget, beam)
    ):
        return OUT_OF_BUDGET
    (<Member*>beam.members.data)[0] = Member(root[0], 0)
    follow_known_line(beam, 0, line)
    queue_moves(beam, 0)
    while end == RUNNING and beam.level < beam.cost_to_beat:
        end = fill_level(budget, beam, line, beam.level == 0)
        beam.level += 1
    if end == OUT_OF_BUDGET:
        return end
    return FINISHED if beam.incomplete else EXHAUSTED


cdef inline void release_beam(Budget* budget, Beam* beam) noexcept nogil:
    release_seen(budget, &beam.seen)
    release(budget, &beam.line_indices)
    release(budget, &beam.links)
    release(budget, &beam.visit_counts.table)
    release(budget, &beam.members)
    release(budget, &beam.queues[0].entries)
    release(budget, &beam.queues[1].entries)
