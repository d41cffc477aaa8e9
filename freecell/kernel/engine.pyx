# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""The Python interface of the kernel. It checks all input and owns all the memory."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memset

from freecell.kernel.advice cimport (
    Adviser, add_finish, add_to_line, avoid_first_move, list_goals, release_adviser, rescue_length,
    split_into_single_cards, start_advice,
)
from freecell.kernel.budget cimport (
    LOST, OUT_OF_MEMORY, OUT_OF_MOVES, WON, Budget, Outcome, now, release,
)
from freecell.kernel.cards cimport DECK, DECK_SIZE, NO_CARD, Cards, only
from freecell.kernel.children cimport Child, list_children
from freecell.kernel.depth_first cimport DepthFirst, run_depth_first, start_depth_first
from freecell.kernel.engine_state cimport EngineState, Plan, release_engine
from freecell.kernel.evaluation cimport Evaluation, evaluate
from freecell.kernel.layout cimport Layout, deal_layout, load
from freecell.kernel.line cimport Line, append_line, steps_of
from freecell.kernel.moves cimport MAX_MOVES, Moves, list_moves
from freecell.kernel.plan cimport answer_of, solve
from freecell.kernel.play cimport (
    TO_CELL, TO_EMPTY_COLUMN, TO_HOME, Step, autoplay_at_start, step_of,
)
from freecell.kernel.proof cimport stored_by
from freecell.kernel.rules cimport (
    ALL, BY_SUIT, KINGS_ONLY, OFF, UNLIMITED, Policy, Rules, autoplay_can_lose as can_lose,
    game_policy,
)
from freecell.kernel.scorer cimport Scorer, prepare_root, prepare_weights
from freecell.kernel.shortening cimport MAX_WIDTH
from freecell.kernel.stages cimport NO_GOAL, Goal
from freecell.kernel.state cimport MAX_COLUMNS, is_won
from freecell.kernel.terms cimport Weights

ONTO_CELL, ONTO_HOME, ONTO_EMPTY_COLUMN = TO_CELL, TO_HOME, TO_EMPTY_COLUMN

cdef enum:
    MAX_WEIGHT = 1 << 14  # Keeps every score far from overflow.
    MAX_DEALS = 512

MAX_DEALS_AT_ONCE = MAX_DEALS


cdef struct Result:
    Outcome outcome
    int start  # The range of this result's steps in `Search.wins`.
    int end
    int64_t positions


cdef void read_weights(Scorer* scorer, values) except *:
    cdef Weights weights = values
    cdef const int* terms = <int*>&weights
    for index in range(sizeof(Weights) // sizeof(int)):
        if not -MAX_WEIGHT <= terms[index] <= MAX_WEIGHT:
            raise ValueError(f"A weight is at most {MAX_WEIGHT} either way")
    prepare_weights(scorer, &weights)


cdef Rules read_rules(values) except *:
    cdef Rules rules = values
    if (
        <unsigned>rules.autoplay > ALL
        or <unsigned>rules.runs > UNLIMITED
        or <unsigned>rules.build > BY_SUIT
        or <unsigned>rules.empty_columns > KINGS_ONLY
    ):
        raise ValueError("An option has no such value")
    if not 4 <= rules.columns <= MAX_COLUMNS:
        raise ValueError(f"A game cannot have {rules.columns} columns")
    if not 0 <= rules.dealt_to_cells <= rules.cells <= 8:
        raise ValueError(f"This game cannot have {rules.cells} cells")
    return rules


cdef void read_layout(Layout* layout, const Rules* rules, columns, bytes cells) except *:
    """Check the columns and cells, and fill in `layout`. Cards that are not listed are at home."""
    cdef Cards listed = 0
    cdef bytes pile
    cdef int card, column
    cdef tuple piles = (*columns, cells)
    if len(piles) != rules.columns + 1 or len(cells) > rules.cells:
        raise ValueError("A layout has the rules' columns, and no more cards in cells than cells")
    memset(layout, 0, sizeof(Layout))
    for column, pile in enumerate(piles):
        if pile is None:
            raise TypeError("A pile is bytes")
        for card in pile:
            if card >= DECK_SIZE or listed & only(card):
                raise ValueError(f"Card {card} is repeated or does not exist")
            listed |= only(card)
            if column == rules.columns:
                layout.cells |= only(card)
            else:
                layout.columns[column][layout.heights[column]] = card
                layout.heights[column] += 1
    if (listed << 4) & DECK & ~listed:
        raise ValueError("A card is missing, though a lower one of its suit is in play")
    for card in range(DECK_SIZE):
        layout.home[card & 3] += not listed & only(card)


cdef bytes pack(Step step):
    return bytes((step.card, step.onto))


def autoplay_can_lose(rules):
    """Whether the game's autoplay can turn a winnable position into a lost one."""
    cdef Rules known = read_rules(rules)
    return can_lose(&known)


cdef bint poll(void* search) noexcept nogil:
    with gil:
        return (<Search>search).wants_stop()


cdef class Search:
    """A reusable solver for one set of rules, weights and limits. It is not thread-safe.

    The limits apply to each position or deal separately.
    """

    cdef EngineState engine
    cdef Line wins  # The winning lines of the current call, one after another.
    cdef double seconds
    cdef int64_t max_positions
    cdef object should_stop
    cdef object failure  # An exception from a signal handler or `should_stop`.
    cdef bint busy

    def __cinit__(
        self, rules, first_win, short_win, *, uint32_t width, bint widens, double seconds,
        int64_t positions, size_t memory, bint in_stages=False, should_stop=None,
    ):
        if width > MAX_WIDTH or widens and not width:
            raise ValueError("The width is out of range")
        if not (seconds > 0 and 0 < positions < 1LL << 62):
            raise ValueError("The budget is out of range")
        self.engine.plan = Plan(read_rules(rules), width, widens, in_stages)
        read_weights(&self.engine.first_win, first_win)
        read_weights(&self.engine.short_win, short_win)
        self.seconds = seconds
        self.max_positions = positions
        self.should_stop = should_stop
        self.engine.trapped = NO_CARD
        self.engine.budget.max_bytes = memory
        self.engine.budget.wants_stop = poll
        self.engine.budget.caller = <void*>self

    def __dealloc__(self):
        release(&self.engine.budget, &self.wins.steps)
        release_engine(&self.engine)

    @property
    def peak_bytes(self):
        return self.engine.budget.peak_bytes

    @property
    def proof_size(self):
        """How many positions or shapes the last proof stored."""
        return stored_by(&self.engine.proof)

    @property
    def proof_rounds(self):
        """How many rounds of depth-first search the last proof took."""
        return self.engine.proof.rounds

    @property
    def proved_shortest(self):
        """Whether the last win was proved to be the shortest."""
        return self.engine.line_is_shortest

    @property
    def trapped(self):
        """After a loss: a card that no line of play sends home, or None."""
        return self.engine.trapped if self.engine.trapped < DECK_SIZE else None

    def solve(self, columns, bytes cells not None):
        """Solve a position, and return (verdict, steps, positions searched).

        The verdict is True for a win, False for a proved loss and None for unknown. Each step is
        two bytes: the card and where it goes.
        """
        cdef Layout layout
        cdef Result result
        read_layout(&layout, &self.engine.plan.rules, columns, cells)
        self.begin()
        with nogil:
            result = self.run(&layout)
        self.end()
        return self.report(result)

    def solve_deals(self, uint64_t first, uint32_t count):
        """Solve `count` consecutive deals without the GIL. Each result is as from `solve`."""
        cdef Layout layout
        cdef Result results[MAX_DEALS]
        cdef uint32_t index
        if count > MAX_DEALS:
            raise ValueError(f"At most {MAX_DEALS} deals at a time")
        self.begin()
        with nogil:
            for index in range(count):
                deal_layout(&layout, first + index, &self.engine.plan.rules)
                results[index] = self.run(&layout)
        self.end()
        return [self.report(results[index]) for index in range(count)]

    def skip_best_first(self):
        """For tests: from now on, leave every verdict to the depth-first search."""
        self.engine.skips_best_first = True

    def list_steps(self, columns, bytes cells not None):
        """For tests: the steps that moves.pxd lists, and those that children.pxd lists."""
        cdef EngineState* engine = &self.engine
        cdef Moves moves
        cdef Evaluation evaluation
        cdef Child children[MAX_MOVES]
        self.load_root(columns, cells, game_policy(&engine.plan.rules))
        list_moves(&engine.game, &engine.root, &moves, True)
        prepare_root(&engine.short_win, &engine.game, &engine.root, 0)
        evaluate(&evaluation, &engine.short_win, &engine.root)
        count = list_children(&evaluation, children, True)
        plain = [pack(step_of(&engine.root, moves.items[index])) for index in range(moves.count)]
        scored = [pack(step_of(&engine.root, children[index].move)) for index in range(count)]
        return b"".join(plain), b"".join(scored)

    def count_positions(self, columns, bytes cells not None):
        """For tests: count the positions that single-card moves can reach without autoplay.

        Returns None if the budget runs out first.
        """
        cdef EngineState* engine = &self.engine
        cdef DepthFirst* search = &engine.proof.exact
        cdef bint complete
        self.load_root(columns, cells, OFF)
        self.begin()
        with nogil:
            self.renew_budget()
            search.game, search.counts_all = &engine.game, True
            complete = (
                start_depth_first(&engine.budget, search, &engine.root)
                and run_depth_first(&engine.budget, search, self.max_positions) == OUT_OF_MOVES
            )
        self.end()
        return search.seen.count if complete else None

    cdef void load_root(self, columns, bytes cells, Policy policy) except *:
        cdef Layout layout
        read_layout(&layout, &self.engine.plan.rules, columns, cells)
        self.check_idle()
        load(&self.engine.game, &self.engine.root, &layout, self.engine.plan.rules, policy)
        autoplay_at_start(&self.engine.game, &self.engine.root)

    cdef Result run(self, const Layout* layout) noexcept nogil:
        cdef Budget* budget = &self.engine.budget
        cdef const Line* line = answer_of(&self.engine)
        cdef int start = self.wins.length
        self.renew_budget()
        cdef Outcome outcome = solve(&self.engine, layout)
        if outcome == WON and not append_line(budget, &self.wins, line):
            outcome = OUT_OF_MEMORY
        return Result(outcome, start, self.wins.length, budget.positions)

    cdef tuple report(self, Result result):
        verdict = True if result.outcome == WON else False if result.outcome == LOST else None
        if result.start == result.end:
            return verdict, b"", result.positions
        cdef const char* steps = <char*>(steps_of(&self.wins) + result.start)
        return verdict, steps[:(result.end - result.start) * sizeof(Step)], result.positions

    cdef void renew_budget(self) noexcept nogil:
        self.engine.budget.positions = self.engine.budget.next_check = 0
        self.engine.budget.max_positions = self.max_positions
        self.engine.budget.deadline = now() + self.seconds

    cdef void check_idle(self) except *:
        if self.busy:
            raise RuntimeError("This search is already running")

    cdef void begin(self) except *:
        self.check_idle()
        self.busy = True
        self.wins.length = 0
        self.engine.budget.interrupted = False

    cdef void end(self) except *:
        self.busy = False
        failure, self.failure = self.failure, None
        if failure is not None:
            raise failure

    cdef bint wants_stop(self) noexcept:
        try:
            PyErr_CheckSignals()
            return self.should_stop is not None and self.should_stop()
        except BaseException as failure:
            # An exception cannot pass through the search's C frames, so `end` raises it later.
            self.failure = failure
            return True


cdef class Advice:
    """A position and a line of legal steps from it, about which advice.pxd answers questions."""

    cdef Adviser adviser

    def __cinit__(self, rules, columns, bytes cells not None, bytes steps not None):
        cdef Rules known = read_rules(rules)
        cdef Layout layout
        cdef Step step
        read_layout(&layout, &known, columns, cells)
        start_advice(&self.adviser, &layout, known)
        for card, onto in zip(steps[::2], steps[1::2], strict=True):
            step = Step(card, onto)
            if card >= DECK_SIZE or onto > TO_EMPTY_COLUMN or not add_to_line(&self.adviser, step):
                raise ValueError("A step is illegal")

    def __dealloc__(self):
        release_adviser(&self.adviser)

    def goals(self, int count):
        """The goals of the first `count` moves: each is (kind, card, moves ahead), or None."""
        cdef const Goal* goals = list_goals(&self.adviser)
        if goals == NULL:
            raise MemoryError
        return [
            None if goals[at].kind == NO_GOAL
            else (goals[at].kind, goals[at].card, goals[at].moves_ahead)
            for at in range(min(count, self.adviser.line.length))
        ]

    def rescue_length(self, int count, int max_count, bint counts_harmless):
        return rescue_length(&self.adviser, count, max_count, counts_harmless)

    def with_finish(self):
        """Add the moves that send every card home in order, if any do. Returns all the steps."""
        if not add_finish(&self.adviser):
            raise MemoryError
        return self.steps()

    def in_single_cards(self):
        """Split the line's supermoves, and return its steps."""
        if not split_into_single_cards(&self.adviser):
            raise MemoryError
        return self.steps()

    def without_first_move(self, int max_length):
        """The steps of a win that starts otherwise, or None. The line must be a win."""
        if not (self.adviser.line.length and is_won(&self.adviser.end)):
            raise ValueError("The line is no win")
        return self.steps() if avoid_first_move(&self.adviser, max_length) else None

    cdef bytes steps(self):
        cdef const Line* line = &self.adviser.line
        return (<char*>steps_of(line))[:line.length * sizeof(Step)] if line.length else b""
