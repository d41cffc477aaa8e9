# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Best-first search, which finds a first win quickly but cannot prove a loss."""

from libc.math cimport sqrtf
from libc.stdint cimport int64_t, uint32_t

from freecell.kernel.budget cimport (
    OUT_OF_MEMORY, OUT_OF_MOVES, UNDECIDED, WON, Budget, Buffer, Outcome, release, reserve,
    spend_position,
)
from freecell.kernel.children cimport Child, list_children
from freecell.kernel.evaluation cimport Evaluation, evaluate
from freecell.kernel.line cimport Line, Link, trace_line
from freecell.kernel.moves cimport MAX_MOVES
from freecell.kernel.play cimport play, step_of
from freecell.kernel.queue cimport (
    Entry, Queue, clear_queue, is_empty, pop, push_all, reserve_entries,
)
from freecell.kernel.scorer cimport Scorer
from freecell.kernel.seen cimport Seen, add_if_new, clear_seen, release_seen, reserve_keys
from freecell.kernel.state cimport State, is_won
from freecell.kernel.visit_counts cimport (
    VisitCount, VisitCounts, clear_visit_counts, visit_count_of,
)

cdef enum:
    MIN_REGION_BITS = 9


cdef struct Node:
    State state
    int depth


cdef struct BestFirst:
    const Scorer* scorer
    bint splits_runs  # Also try moving any part of a run into an empty column.
    Seen seen  # A position's number in `seen` is its index in `nodes` and `links`.
    Buffer nodes
    Buffer links
    VisitCounts visit_counts
    Queue queue


cdef inline bint reserve_node(Budget* budget, BestFirst* search) noexcept nogil:
    """Reserve memory for one more node. The visit counts restart in a larger table when needed."""
    cdef size_t count = search.seen.count + 1
    cdef int bits = search.visit_counts.bits
    return (
        reserve_keys(budget, &search.seen, 1)
        and reserve(budget, &search.nodes, count * sizeof(Node))
        and reserve(budget, &search.links, count * sizeof(Link))
        and reserve_entries(budget, &search.queue, MAX_MOVES)
        and (count >> bits == 0 or clear_visit_counts(budget, &search.visit_counts, bits + 3))
    )


cdef inline void queue_children(BestFirst* search, uint32_t number) noexcept nogil:
    cdef const Scorer* scorer = search.scorer
    cdef const Node* node = <Node*>search.nodes.data + number
    cdef Evaluation evaluation
    cdef Child children[MAX_MOVES]
    evaluate(&evaluation, scorer, &node.state)
    cdef VisitCount* region = visit_count_of(&search.visit_counts, evaluation.region)
    region.visits += 1
    region.penalty = <int>(scorer.weights.revisit_penalty * sqrtf(region.visits))
    cdef int index, count = list_children(&evaluation, children, search.splits_runs)
    for index in range(count):
        region = visit_count_of(
            &search.visit_counts, evaluation.region + children[index].region_change
        )
        children[index].score += region.penalty
    push_all(&search.queue, children, count, scorer.weights.move_made * node.depth, number)


cdef inline bint start_best_first(
    Budget* budget, BestFirst* search, const Scorer* scorer, const State* root
) noexcept nogil:
    search.scorer = scorer
    clear_queue(&search.queue)
    if not (
        clear_seen(budget, &search.seen, 0)
        and clear_visit_counts(budget, &search.visit_counts, MIN_REGION_BITS)
        and reserve_node(budget, search)
    ):
        return False
    (<Node*>search.nodes.data)[0] = Node(root[0], 0)
    add_if_new(&search.seen, root.key)
    queue_children(search, 0)
    return True


cdef inline Outcome run_best_first(
    Budget* budget, BestFirst* search, int64_t positions, Line* line
) noexcept nogil:
    """Search at most `positions` more positions. A win is stored in `line`."""
    cdef int64_t give_up_at = budget.positions + positions
    cdef Entry entry
    cdef Node* nodes
    cdef Link* links
    cdef uint32_t number
    while not is_empty(&search.queue):
        if not reserve_node(budget, search):
            return OUT_OF_MEMORY
        nodes, links = <Node*>search.nodes.data, <Link*>search.links.data
        number = search.seen.count
        entry = pop(&search.queue)
        nodes[number] = nodes[entry.parent]
        play(search.scorer.game, &nodes[number].state, entry.move)
        if not add_if_new(&search.seen, nodes[number].state.key):
            continue
        nodes[number].depth += 1
        links[number] = Link(entry.parent, step_of(&nodes[entry.parent].state, entry.move))
        if is_won(&nodes[number].state):
            return WON if trace_line(budget, line, links, number) else OUT_OF_MEMORY
        queue_children(search, number)
        if not spend_position(budget) or budget.positions >= give_up_at:
            return UNDECIDED
    return OUT_OF_MOVES


cdef inline void release_best_first(Budget* budget, BestFirst* search) noexcept nogil:
    release_seen(budget, &search.seen)
    release(budget, &search.nodes)
    release(budget, &search.links)
    release(budget, &search.visit_counts.table)
    release(budget, &search.queue.entries)
