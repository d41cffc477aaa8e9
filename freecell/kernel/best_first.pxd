# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Best-first search for a first win."""

from libc.math cimport sqrtf
from libc.stdint cimport int64_t, uint32_t

from freecell.kernel.budget cimport (
    OUT_OF_MEMORY, RAN_DRY, UNDECIDED, WON, Budget, Buffer, Outcome, release, reserve,
    spend_position,
)
from freecell.kernel.children cimport Child, list_children
from freecell.kernel.crowds cimport Crowd, Crowds, clear_crowds, crowd_in
from freecell.kernel.line cimport Line, Link, trace
from freecell.kernel.moves cimport MAX_MOVES
from freecell.kernel.play cimport play, step_of
from freecell.kernel.queue cimport (
    Entry, Queue, clear_queue, is_empty, pop, push_all, reserve_entries,
)
from freecell.kernel.survey cimport Survey, take_survey
from freecell.kernel.scorer cimport Scorer
from freecell.kernel.seen cimport Seen, clear_seen, is_new, make_room, release_seen
from freecell.kernel.state cimport State, is_won

cdef enum:
    FEWEST_REGION_BITS = 9


cdef struct Node:
    State state
    int depth


cdef struct BestFirst:
    const Scorer* scorer
    bint splits_runs
    Seen seen  # Its numbers index `nodes` and `trail`.
    Buffer nodes
    Buffer trail
    Crowds crowds
    Queue queue


cdef inline bint make_room_for_node(Budget* budget, BestFirst* search) noexcept nogil:
    cdef size_t count = search.seen.count + 1
    cdef int bits = search.crowds.bits
    return (
        make_room(budget, &search.seen, 1)
        and reserve(budget, &search.nodes, count * sizeof(Node))
        and reserve(budget, &search.trail, count * sizeof(Link))
        and reserve_entries(budget, &search.queue, MAX_MOVES)
        and (count >> bits == 0 or clear_crowds(budget, &search.crowds, bits + 3))
    )


cdef inline void queue_children(BestFirst* search, uint32_t number) noexcept nogil:
    cdef const Scorer* scorer = search.scorer
    cdef const Node* node = <Node*>search.nodes.data + number
    cdef Survey survey
    cdef Child children[MAX_MOVES]
    take_survey(&survey, scorer, &node.state)
    cdef Crowd* crowd = crowd_in(&search.crowds, survey.region)
    crowd.visits += 1
    crowd.penalty = <int>(scorer.weights.crowding * sqrtf(crowd.visits))
    cdef int index, count = list_children(&survey, children, search.splits_runs)
    for index in range(count):
        crowd = crowd_in(&search.crowds, survey.region + children[index].region_change)
        children[index].score += crowd.penalty
    push_all(&search.queue, children, count, scorer.weights.move_made * node.depth, number)


cdef inline bint start_best_first(
    Budget* budget, BestFirst* search, const Scorer* scorer, const State* root
) noexcept nogil:
    search.scorer = scorer
    clear_queue(&search.queue)
    if not (
        clear_seen(budget, &search.seen, 0)
        and clear_crowds(budget, &search.crowds, FEWEST_REGION_BITS)
        and make_room_for_node(budget, search)
    ):
        return False
    (<Node*>search.nodes.data)[0] = Node(root[0], 0)
    is_new(&search.seen, root.key)
    queue_children(search, 0)
    return True


cdef inline Outcome run_best_first(
    Budget* budget, BestFirst* search, int64_t positions, Line* line
) noexcept nogil:
    cdef int64_t give_up_at = budget.positions + positions
    cdef Entry entry
    cdef Node* nodes
    cdef Link* trail
    cdef uint32_t number
    while not is_empty(&search.queue):
        if not make_room_for_node(budget, search):
            return OUT_OF_MEMORY
        nodes, trail = <Node*>search.nodes.data, <Link*>search.trail.data
        number = search.seen.count
        entry = pop(&search.queue)
        nodes[number] = nodes[entry.parent]
        play(search.scorer.game, &nodes[number].state, entry.move)
        if not is_new(&search.seen, nodes[number].state.key):
            continue
        nodes[number].depth += 1
        trail[number] = Link(entry.parent, step_of(&nodes[entry.parent].state, entry.move))
        if is_won(&nodes[number].state):
            return WON if trace(budget, line, trail, number) else OUT_OF_MEMORY
        queue_children(search, number)
        if not spend_position(budget) or budget.positions >= give_up_at:
            return UNDECIDED
    return RAN_DRY


cdef inline void release_best_first(Budget* budget, BestFirst* search) noexcept nogil:
    release_seen(budget, &search.seen)
    release(budget, &search.nodes)
    release(budget, &search.trail)
    release(budget, &search.crowds.table)
    release(budget, &search.queue.entries)
