# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Proves a win the shortest, or finds the shortest: iterative deepening under a lower bound.

Each round searches depth first for a win that costs no more than its `level`. Positions keep their
lowest cost from round to round, so a round meets each only once. It can be paused.
"""

from libc.stdint cimport int64_t, uint32_t, uint64_t, uint8_t

from freecell.kernel.budget cimport Budget, Buffer, release, reserve, spend_position
from freecell.kernel.cards cimport lowest, rank_of, suit_of
from freecell.kernel.errands cimport MAX_ERRANDS, Errand, list_errands
from freecell.kernel.knots cimport Knots, start_knots
from freecell.kernel.line cimport Line, set_length, steps_of
from freecell.kernel.moves cimport MAX_MOVES, Moves, certain_cards, list_moves
from freecell.kernel.play cimport Move, move_home, play, step_of
from freecell.kernel.rules cimport SINGLE, is_manual
from freecell.kernel.scorer cimport Scorer, moves_due
from freecell.kernel.seen cimport (
    Seen, clear_seen, expect_hash, find_or_add, hash_of, make_room, release_seen,
)
from freecell.kernel.state cimport CELL, COLUMNS, HOME, Game, State, bed_of, is_won, top_of

cdef enum:
    DEAREST = 120  # No proof is tried for a win that costs more.
    LONGEST_PATH = DEAREST + 53

cdef enum Ending:
    PAUSED
    PROVED
    GIVEN_UP


cdef struct Branch:
    State state
    Errand errand  # That led here.
    uint8_t depth
    uint8_t cost


cdef struct Visit:
    uint8_t cost
    uint8_t level


cdef struct Shortest:
    const Game* game
    const Scorer* scorer
    State root
    bint runs_errands
    int level  # No win costs less.
    Knots knots
    Seen seen
    Buffer visits  # The cheapest to each seen position, and its last round.
    Buffer branches  # Those that wait; the last is next.
    size_t count
    Errand path[LONGEST_PATH]


cdef inline bint runs_errands(const Game* game) noexcept nogil:
    return game.rules.runs == SINGLE and is_manual(&game.rules) and not game.rules.take_back


cdef inline int least_work(const Scorer* scorer, const State* state) noexcept nogil:
    cdef int column, bed, work = 0
    for column in range(COLUMNS):
        bed = bed_of(state, column)
        work += scorer.beds[bed].work + moves_due(scorer, &scorer.beds[bed], state.runs[column])
    return work


cdef inline void make_move(const Game* game, State* state, Move move, Line* line) noexcept nogil:
    if line:
        steps_of(line)[line.length] = step_of(state, move)
        line.length += 1
    play(game, state, move)


cdef inline void run_errand(
    const Shortest* search, State* state, Errand errand, Line* line
) noexcept nogil:
    """`line`, if there is one, has room for its steps."""
    cdef const Game* game = search.game
    cdef Move move = errand.move
    cdef int index, column
    for index in range(errand.from_source + errand.from_target):
        column = move.source if index < errand.from_source else move.target
        make_move(game, state, Move(top_of(state, column), column, CELL, 0), line)
    if move.target != HOME or rank_of(move.card) >= state.home[suit_of(move.card)]:
        make_move(game, state, move, line)
    while is_manual(&game.rules) and certain_cards(game, state):
        make_move(game, state, move_home(state, lowest(certain_cards(game, state))), line)


cdef inline int list_plain(const Game* game, const State* state, Errand* errands) noexcept nogil:
    """Under a manual policy only the moves aside count, and a card taken back goes home again."""
    cdef Moves moves
    cdef Move move
    cdef int index, cost = 1
    list_moves(game, state, &moves, True)
    for index in range(moves.count):
        move = moves.items[index]
        if is_manual(&game.rules):
            cost = (move.target != HOME) + (move.source == HOME)
        errands[index] = Errand(move, 0, 0, cost)
    return moves.count


cdef inline void branch_out(Shortest* search, const Branch* parent) noexcept nogil:
    """All children at once, so that their look-ups in memory overlap."""
    cdef Errand errands[MAX_ERRANDS + 1]
    cdef uint64_t hashes[MAX_ERRANDS]
    cdef Branch* first = <Branch*>search.branches.data + search.count
    cdef Branch* child = first
    cdef int index, count, allowance = search.level - parent.cost
    if search.runs_errands:
        count = list_errands(search.game, &parent.state, &search.knots, allowance, errands)
    else:
        count = list_plain(search.game, &parent.state, errands)
    for index in range(count):
        child.state, child.errand = parent.state, errands[index]
        child.depth, child.cost = parent.depth + 1, parent.cost + errands[index].cost
        run_errand(search, &child.state, errands[index], NULL)
        if search.runs_errands or child.cost + least_work(search.scorer, &child.state) <= (
            search.level
        ):
            hashes[child - first] = hash_of(child.state.key)
            expect_hash(&search.seen, hashes[child - first])
            child += 1
    for index in range(child - first):
        if is_worth_a_visit(search, &first[index], hashes[index]):
            (<Branch*>search.branches.data)[search.count] = first[index]
            search.count += 1


cdef inline bint is_worth_a_visit(
    Shortest* search, const Branch* branch, uint64_t hashed
) noexcept nogil:
    cdef uint32_t known = search.seen.count
    cdef uint32_t number = find_or_add(&search.seen, branch.state.key, hashed)
    cdef Visit* last = <Visit*>search.visits.data + number
    if number < known and last.cost < branch.cost + (last.level == search.level):
        return False
    last[0] = Visit(branch.cost, search.level)
    return True


cdef inline bint make_room_to_branch(Budget* budget, Shortest* search) noexcept nogil:
    cdef size_t most = MAX_ERRANDS if search.runs_errands else MAX_MOVES
    return (
        make_room(budget, &search.seen, most)
        and reserve(budget, &search.visits, (search.seen.count + most) * sizeof(Visit))
        and reserve(budget, &search.branches, (search.count + most + 1) * sizeof(Branch))
    )


cdef inline void start_round(Shortest* search, int level) noexcept nogil:
    cdef Branch* branch = <Branch*>search.branches.data
    branch.state, branch.depth, branch.cost = search.root, 0, 0
    search.level, search.count = level, 1
    is_worth_a_visit(search, branch, hash_of(search.root.key))


cdef inline bint start_shortest(
    Budget* budget, Shortest* search, const Scorer* scorer, const State* root, int knot_bits
) noexcept nogil:
    """`scorer` is prepared for `root`."""
    search.game, search.scorer, search.root = scorer.game, scorer, root[0]
    search.runs_errands = runs_errands(scorer.game)
    search.count = 0
    if not (
        clear_seen(budget, &search.seen, 2 * MAX_ERRANDS if search.runs_errands else 0)
        and make_room_to_branch(budget, search)
        and start_knots(budget, &search.knots, scorer.game, root, knot_bits)
    ):
        return False
    start_round(search, least_work(scorer, root))
    return True


cdef inline bint read_win(Budget* budget, Shortest* search, int depth, Line* line) noexcept nogil:
    cdef State state = search.root
    cdef int index
    if line == NULL or not set_length(budget, line, DEAREST + 52):
        return False
    line.length = 0
    for index in range(1, depth + 1):
        run_errand(search, &state, search.path[index], line)
    return True


cdef inline Ending run_shortest(
    Budget* budget, Shortest* search, int cost_to_beat, int64_t positions, Line* line
) noexcept nogil:
    """A shorter win replaces `line`; with no line, it ends the search unproved."""
    cdef int64_t pause_at = budget.positions + positions
    cdef Branch branch
    while search.level < cost_to_beat:
        if budget.positions >= pause_at:
            return PAUSED
        if not (make_room_to_branch(budget, search) and spend_position(budget)):
            return GIVEN_UP
        search.count -= 1
        branch = (<Branch*>search.branches.data)[search.count]
        search.path[branch.depth] = branch.errand
        if is_won(&branch.state):
            return PROVED if read_win(budget, search, branch.depth, line) else GIVEN_UP
        branch_out(search, &branch)
        if not search.count:
            start_round(search, search.level + 1)
    return PROVED


cdef inline void release_shortest(Budget* budget, Shortest* search) noexcept nogil:
    release_seen(budget, &search.seen)
    release(budget, &search.visits)
    release(budget, &search.branches)
    release(budget, &search.knots.known)
