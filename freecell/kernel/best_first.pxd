# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Best-first search for a first win. It can be paused, and goes on where it stopped."""

from libc.math cimport sqrtf
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memset

from freecell.kernel.budget cimport (
    LOST, OUT_OF_MEMORY, UNDECIDED, WON, Budget, Buffer, Outcome, release, reserve, spend_position,
)
from freecell.kernel.children cimport Estimate, estimate, region_of
from freecell.kernel.line cimport Line, Link, trace
from freecell.kernel.moves cimport MAX_MOVES, Moves, list_moves_to_win
from freecell.kernel.play cimport play, step_of
from freecell.kernel.queue cimport Entry, Queue, clear_queue, is_empty, pop, push, reserve_entries
from freecell.kernel.score cimport Scorer, Survey, take_survey
from freecell.kernel.seen cimport Seen, clear_seen, is_new, make_room, release_seen
from freecell.kernel.state cimport State, is_won

cdef enum:
    FEWEST_REGION_BITS = 9


cdef struct Node:
    State state
    int depth


cdef struct Crowd:
    int visits
    int penalty


cdef struct BestFirst:
    const Scorer* scorer
    Seen seen  # Its numbers index `nodes` and `trail`.
    Buffer nodes
    Buffer trail
    Buffer crowds
    int region_bits
    Queue queue


cdef inline Crowd* crowd_in(const BestFirst* search, uint64_t region) noexcept nogil:
    return <Crowd*>search.crowds.data + (region >> (64 - search.region_bits))


cdef inline bint clear_crowds(Budget* budget, BestFirst* search, int bits) noexcept nogil:
    if not reserve(budget, &search.crowds, sizeof(Crowd) << bits):
        return False
    memset(search.crowds.data, 0, sizeof(Crowd) << bits)
    search.region_bits = bits
    return True


cdef inline bint make_room_for_node(Budget* budget, BestFirst* search) noexcept nogil:
    cdef size_t count = search.seen.count + 1
    return (
        make_room(budget, &search.seen, 1)
        and reserve(budget, &search.nodes, count * sizeof(Node))
        and reserve(budget, &search.trail, count * sizeof(Link))
        and reserve_entries(budget, &search.queue, MAX_MOVES)
        and (count >> search.region_bits == 0 or clear_crowds(budget, search, search.region_bits + 3))
    )


cdef inline void queue_children(BestFirst* search, uint32_t number) noexcept nogil:
    """Greedy search shuffles for ever inside one dead region, so a region's price rises with use."""
    cdef const Scorer* scorer = search.scorer
    cdef const Node* node = <Node*>search.nodes.data + number
    cdef Crowd* crowd = crowd_in(search, region_of(node.state.beds, node.state.needed))
    cdef int moves_cost = scorer.weights.move_made * node.depth
    cdef Survey survey
    cdef Moves moves
    cdef Estimate child
    cdef int index
    crowd.visits += 1
    crowd.penalty = <int>(scorer.weights.crowding * sqrtf(crowd.visits))
    take_survey(scorer, &node.state, &survey)
    list_moves_to_win(scorer.game, &node.state, &moves, True)
    for index in range(moves.count):
        child = estimate(scorer, &node.state, &survey, moves.items[index])
        push(
            &search.queue,
            child.score + moves_cost + crowd_in(search, child.region).penalty,
            number,
            moves.items[index],
        )


cdef inline bint start_best_first(
    Budget* budget, BestFirst* search, const Scorer* scorer, const State* root
) noexcept nogil:
    search.scorer = scorer
    clear_queue(&search.queue)
    if not (
        clear_seen(budget, &search.seen, 0)
        and clear_crowds(budget, search, FEWEST_REGION_BITS)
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
    """It drops no move and compares exact keys, so an empty queue is a proof too."""
    cdef int64_t pause_at = budget.positions + positions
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
        if not spend_position(budget) or budget.positions >= pause_at:
            return UNDECIDED
    return LOST


cdef inline void release_best_first(Budget* budget, BestFirst* search) noexcept nogil:
    release_seen(budget, &search.seen)
    release(budget, &search.nodes)
    release(budget, &search.trail)
    release(budget, &search.crowds)
    release(budget, &search.queue.entries)
