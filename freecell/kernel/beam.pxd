# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Beam search, to shorten a known win.

Level n holds the best positions found n moves from the root. The known line is the *guide*:
its furthest position reached is always kept, so the beam cannot die out in a narrow place.
"""

from libc.stdint cimport uint32_t

from freecell.kernel.budget cimport Budget, Buffer, release, reserve, spend_position
from freecell.kernel.cards cimport Cards, highest, up_to
from freecell.kernel.children cimport Child, list_children
from freecell.kernel.crowds cimport Crowd, Crowds, clear_crowds, crowd_in
from freecell.kernel.line cimport Line, Link, steps_of, trace
from freecell.kernel.moves cimport MAX_MOVES
from freecell.kernel.play cimport TO_HOME, Move, move_of, play, step_of
from freecell.kernel.queue cimport (
    Entry, Queue, clear_queue, is_empty, pop, push_all, push_first, reserve_entries,
)
from freecell.kernel.rules cimport SINGLE, is_manual
from freecell.kernel.scorer cimport BedScore, Scorer, moves_due
from freecell.kernel.seen cimport Seen, clear_seen, make_room, number_of, release_seen
from freecell.kernel.state cimport COLUMNS, HOME, Game, State, is_won
from freecell.kernel.survey cimport Survey, take_survey

cdef enum:
    NARROW = 256  # A beam up to this width gains nothing from splitting runs into empty columns.

cdef enum BeamEnd:
    GOING_ON
    FINISHED
    EXHAUSTED  # It had room for all, so a wider one would find no more.
    CUT_SHORT


cdef struct Member:
    State state
    uint32_t link


cdef struct Beam:
    const Scorer* scorer
    uint32_t width
    int level
    int cost_to_beat
    uint32_t guide_reached  # The guide's positions take the first numbers in `seen`.
    bint splits_runs
    bint incomplete
    Crowds crowds
    Seen seen
    Buffer trail
    uint32_t trail_length
    Buffer members  # This level and the one before, in alternate halves.
    Queue queues[2]  # Moves into this level and the next, alternately.


cdef inline bint is_free(const Game* game, bint goes_home) noexcept nogil:
    """Under a manual policy any win has the same moves home, so those need no counting."""
    return goes_home and is_manual(&game.rules)


cdef inline int line_cost(const Game* game, const Line* line) noexcept nogil:
    cdef int index, cost = 0
    for index in range(line.length):
        cost += not is_free(game, steps_of(line)[index].onto == TO_HOME)
    return cost


cdef inline Queue* queue_for(Beam* beam, Move move) noexcept nogil:
    return &beam.queues[(beam.level + 1 - is_free(beam.scorer.game, move.target == HOME)) & 1]


cdef inline bint mark_guide(
    Budget* budget, Beam* beam, const State* root, const Line* guide
) noexcept nogil:
    cdef State state = root[0]
    cdef int index
    cdef size_t expected = guide.length + 1 + <size_t>beam.width * min(beam.cost_to_beat, 32)
    if not clear_seen(budget, &beam.seen, expected):
        return False
    number_of(&beam.seen, state.key)
    for index in range(guide.length):
        play(beam.scorer.game, &state, move_of(&state, steps_of(guide)[index]))
        number_of(&beam.seen, state.key)
    return True


cdef inline bint wastes_nothing(const Survey* survey, Move move) noexcept nogil:
    """The move is free, or is one that its run had to make."""
    if is_free(survey.scorer.game, move.target == HOME):
        return True
    if move.source >= COLUMNS:
        return False
    cdef Cards run = survey.state.runs[move.source]
    cdef const BedScore* bed = survey.columns[move.source].bed
    cdef int left = moves_due(survey.scorer, bed, run & ~up_to(move.card))
    return left < moves_due(survey.scorer, bed, run)


cdef inline int keep_wasteless(const Survey* survey, Child* children, int count) noexcept nogil:
    cdef int index, kept = 0
    for index in range(count):
        children[kept] = children[index]
        kept += wastes_nothing(survey, children[index].move)
    return kept


cdef inline bint queue_moves(Beam* beam, uint32_t slot) noexcept nogil:
    """False if the position cannot lead to a shorter win, and so needs no place in the beam."""
    cdef Survey survey
    cdef Child children[MAX_MOVES]
    take_survey(&survey, beam.scorer, &(<Member*>beam.members.data)[slot].state)
    if beam.level + survey.work >= beam.cost_to_beat:
        return False
    cdef Crowd* crowd = crowd_in(&beam.crowds, survey.region)
    crowd.visits += 1
    cdef int penalty = beam.scorer.weights.crowding * highest(crowd.visits)
    cdef int count = list_children(&survey, children, beam.splits_runs)
    if beam.level + 1 + survey.work == beam.cost_to_beat:
        count = keep_wasteless(&survey, children, count)
    # Moves home come last.
    while count and is_free(beam.scorer.game, children[count - 1].move.target == HOME):
        count -= 1
        push_all(&beam.queues[beam.level & 1], &children[count], 1, penalty, slot)
    push_all(&beam.queues[~beam.level & 1], children, count, penalty, slot)
    return True


cdef inline void follow_guide(Beam* beam, uint32_t slot, const Line* guide) noexcept nogil:
    cdef const State* state = &(<Member*>beam.members.data)[slot].state
    cdef Move move = move_of(state, steps_of(guide)[beam.guide_reached])
    push_first(queue_for(beam, move), slot, move)


cdef inline bint make_room_for_member(Budget* budget, Beam* beam) noexcept nogil:
    return (
        make_room(budget, &beam.seen, 1)
        and reserve(budget, &beam.trail, (beam.trail_length + 1) * sizeof(Link))
        and reserve_entries(budget, &beam.queues[0], MAX_MOVES + 1)
        and reserve_entries(budget, &beam.queues[1], MAX_MOVES + 1)
    )


cdef inline BeamEnd fill_level(
    Budget* budget, Beam* beam, Line* line, uint32_t filled
) noexcept nogil:
    cdef Queue* queue = &beam.queues[beam.level & 1]
    cdef Member* members = <Member*>beam.members.data
    cdef Member* member
    cdef Link* trail
    cdef Entry entry
    cdef uint32_t slot, known, number
    cdef bint leads
    if not clear_crowds(budget, &beam.crowds, beam.crowds.bits):
        return CUT_SHORT
    while filled < beam.width and not is_empty(queue):
        if not make_room_for_member(budget, beam):
            return CUT_SHORT
        entry = pop(queue)
        slot = (beam.level & 1) * beam.width + filled
        member = &members[slot]
        member.state = members[entry.parent].state
        play(beam.scorer.game, &member.state, entry.move)
        known = beam.seen.count
        number = number_of(&beam.seen, member.state.key)
        leads = beam.guide_reached < number <= <uint32_t>line.length
        if number < known and not leads:
            continue
        member.link = beam.trail_length
        trail = <Link*>beam.trail.data
        trail[member.link] = Link(
            members[entry.parent].link, step_of(&members[entry.parent].state, entry.move)
        )
        beam.trail_length += 1
        if is_won(&member.state):
            return FINISHED if trace(budget, line, trail, member.link) else CUT_SHORT
        if not spend_position(budget):
            return CUT_SHORT
        if leads:
            beam.guide_reached = number
            follow_guide(beam, slot, line)
        filled += queue_moves(beam, slot) or leads
    beam.incomplete |= not is_empty(queue)
    clear_queue(queue)
    return GOING_ON


cdef inline BeamEnd run_beam(
    Budget* budget, Beam* beam, const Scorer* scorer, const State* root, uint32_t width, Line* line
) noexcept nogil:
    """Replace `line`, a win from `root`, if a beam of this width finds a shorter one."""
    cdef BeamEnd end = GOING_ON
    beam.scorer = scorer
    beam.width = width
    beam.level = beam.guide_reached = 0
    beam.trail_length = 1
    beam.splits_runs = width > NARROW or scorer.game.rules.runs == SINGLE
    beam.incomplete = not beam.splits_runs
    beam.cost_to_beat = line_cost(scorer.game, line)
    clear_queue(&beam.queues[0])
    clear_queue(&beam.queues[1])
    if not (
        reserve(budget, &beam.members, 2 * <size_t>width * sizeof(Member))
        and clear_crowds(budget, &beam.crowds, highest(width) + 3)
        and mark_guide(budget, beam, root, line)
        and make_room_for_member(budget, beam)
    ):
        return CUT_SHORT
    (<Member*>beam.members.data)[0] = Member(root[0], 0)
    follow_guide(beam, 0, line)
    queue_moves(beam, 0)
    while end == GOING_ON and beam.level < beam.cost_to_beat:
        end = fill_level(budget, beam, line, beam.level == 0)
        beam.level += 1
    if end == CUT_SHORT:
        return end
    return FINISHED if beam.incomplete else EXHAUSTED


cdef inline void release_beam(Budget* budget, Beam* beam) noexcept nogil:
    release_seen(budget, &beam.seen)
    release(budget, &beam.trail)
    release(budget, &beam.crowds.table)
    release(budget, &beam.members)
    release(budget, &beam.queues[0].entries)
    release(budget, &beam.queues[1].entries)
