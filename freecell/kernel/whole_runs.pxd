# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Decides a game that builds by suit, by best-first search of all its packed positions.

The score only orders the search. No position is dropped, so running out of them proves a loss.
"""

from libc.stdint cimport uint32_t

from freecell.kernel.budget cimport (
    LOST, OUT_OF_MEMORY, UNDECIDED, WON, Budget, Buffer, Outcome, release, reserve, spend_position,
)
from freecell.kernel.cards cimport DECK, DECK_SIZE, Cards, lowest, lowest_only, size
from freecell.kernel.line cimport Line
from freecell.kernel.packed cimport (
    MAX_RUN_MOVES, Packed, PackedGame, RunMove, list_run_moves, load_packed, play_run_move,
    run_from,
)
from freecell.kernel.queue cimport Queue, clear_queue, is_empty, pop, push, reserve_entries
from freecell.kernel.seen cimport Seen, add_if_new, clear_seen, release_seen, reserve_keys
from freecell.kernel.state cimport NO_BED, Game, Key, State, bed_of
from freecell.kernel.unpacking cimport Unpacker, unpack_move

cdef enum:  # The terms of the score, in which lower is better.
    CARD_IN_CELL = 150
    BURIED = 110
    COVERS_NEEDED = 60  # For each card on one that a foundation needs next.
    COVERS_HOLDER = 16  # For each card on the holder of one in a cell.
    CARD_ON_BED = 100  # For each card of a run that lies on a card that it does not fit.
    TOO_LONG_FOR_CELLS = 200  # For each such run that is longer than all the cells together.


cdef struct PackedNode:
    Packed position
    uint32_t parent
    RunMove move  # The move that led here.


cdef struct WholeRuns:
    PackedGame game
    Cards covering[DECK_SIZE]  # The cards above each card at the root.
    Cards ever_needed  # Each card that was next for its foundation in a position so far.
    Seen seen  # A position's number in `seen` is its index in `nodes`.
    Buffer nodes
    Queue queue


cdef inline void find_covering(
    WholeRuns* search, const Game* game, const State* root
) noexcept nogil:
    cdef Cards run, above
    cdef int column, bed
    for column in range(game.rules.columns):
        run, bed, above = root.runs[column], bed_of(root, column), 0
        while run:
            search.covering[lowest(run)] = above
            above |= lowest_only(run)
            run &= run - 1
            if not run and bed != NO_BED:
                run, bed = game.beds[bed].run, game.beds[bed].under


cdef inline int count_covering(
    const WholeRuns* search, const Packed* position, Cards cards
) noexcept nogil:
    """How many buried cards and heads lie on `cards`, added up."""
    cdef Cards unmoved = position.buried | position.heads & ~position.bases
    cdef int count = 0
    cards &= position.buried
    while cards:
        count += size(search.covering[lowest(cards)] & unmoved)
        cards &= cards - 1
    return count


cdef inline int packed_score(const WholeRuns* search, const Packed* position) noexcept nogil:
    cdef Cards misfits = position.heads & ~position.bases
    cdef int length, score = (
        CARD_IN_CELL * size(position.cells)
        + BURIED * size(position.buried)
        + COVERS_NEEDED * count_covering(search, position, position.needed)
        + COVERS_HOLDER * count_covering(search, position, position.cells << 4)
    )
    while misfits:
        length = size(run_from(position, lowest(misfits)))
        score += CARD_ON_BED * length + TOO_LONG_FOR_CELLS * (length > search.game.rules.cells)
        misfits &= misfits - 1
    return score


cdef inline bint reserve_packed_nodes(Budget* budget, WholeRuns* search) noexcept nogil:
    return (
        reserve_keys(budget, &search.seen, MAX_RUN_MOVES)
        and reserve(budget, &search.nodes, (search.seen.count + MAX_RUN_MOVES) * sizeof(PackedNode))
        and reserve_entries(budget, &search.queue, MAX_RUN_MOVES)
    )


cdef inline bint queue_and_check_win(WholeRuns* search, const Packed* position) noexcept nogil:
    """Queue the position, which is in the first free node, if it is new. True if it is won."""
    cdef uint32_t number = search.seen.count
    cdef Key key
    key.words[0], key.words[1] = position.heads, position.bases
    search.ever_needed |= position.needed
    if add_if_new(&search.seen, key):
        push(&search.queue, packed_score(search, position), number)
    return not position.needed & DECK


cdef inline bint expand_packed(WholeRuns* search, uint32_t parent) noexcept nogil:
    """Queue the new children of a node. Returns True at a win, which is then the last node."""
    cdef PackedNode* nodes = <PackedNode*>search.nodes.data
    cdef PackedNode* child
    cdef RunMove moves[MAX_RUN_MOVES]
    cdef int index
    for index in range(list_run_moves(&search.game, &nodes[parent].position, moves)):
        child = &nodes[search.seen.count]
        child[0] = PackedNode(nodes[parent].position, parent, moves[index])
        play_run_move(&search.game, &child.position, moves[index])
        if queue_and_check_win(search, &child.position):
            return True
    return False


cdef inline bint write_win(
    Budget* budget, WholeRuns* search, const Game* game, const State* root, Line* line
) noexcept nogil:
    """Store the real moves that lead to the last node in `line`. False if memory runs out."""
    cdef PackedNode* nodes = <PackedNode*>search.nodes.data
    cdef Unpacker unpacker = Unpacker(budget, game, &search.game, line, root[0], False)
    cdef uint32_t node = search.seen.count - 1, child = 0, parent
    while node:  # Reverse the links, so that each `parent` is the next node of the win.
        parent, nodes[node].parent = nodes[node].parent, child
        node, child = parent, node
    line.length = 0
    while child:
        unpack_move(&unpacker, nodes[node].position, nodes[child].move)
        node, child = child, nodes[child].parent
    return not unpacker.out_of_memory


cdef inline Outcome run_whole_runs(
    Budget* budget, WholeRuns* search, const Game* game, const State* root, Line* line
) noexcept nogil:
    """Search until there is a verdict or the budget is spent. A win is stored in `line`."""
    clear_queue(&search.queue)
    search.ever_needed = 0
    if not (clear_seen(budget, &search.seen, 0) and reserve_packed_nodes(budget, search)):
        return OUT_OF_MEMORY
    cdef Packed* start = &(<PackedNode*>search.nodes.data).position
    load_packed(&search.game, start, game, root)
    find_covering(search, game, root)
    queue_and_check_win(search, start)
    while not is_empty(&search.queue):
        if not spend_position(budget):
            return UNDECIDED
        if not reserve_packed_nodes(budget, search):
            return OUT_OF_MEMORY
        if expand_packed(search, pop(&search.queue).parent):  # The node's own number.
            return WON if write_win(budget, search, game, root, line) else OUT_OF_MEMORY
    return LOST


cdef inline void release_whole_runs(Budget* budget, WholeRuns* search) noexcept nogil:
    release_seen(budget, &search.seen)
    release(budget, &search.nodes)
    release(budget, &search.queue.entries)
