# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Runs the searches in order: first to get a verdict, and then to shorten a win.

Start reading at `solve`. Steps 1 to 7 reach a verdict, and the rest apply only to a win.
"""

from libc.stdint cimport int64_t

from freecell.kernel.beam cimport line_cost
from freecell.kernel.best_first cimport release_best_first, run_best_first, start_best_first
from freecell.kernel.budget cimport (
    LOST, OUT_OF_MEMORY, OUT_OF_MOVES, UNDECIDED, WON, Budget, Outcome, is_spent, now,
)
from freecell.kernel.cards cimport CLUBS, DECK, DECK_SIZE, NO_CARD, Cards, highest, lowest, only
from freecell.kernel.engine_state cimport EngineState, release_if_large
from freecell.kernel.layout cimport Layout, load
from freecell.kernel.line cimport Line, prepend_step, set_length, steps_of
from freecell.kernel.play cimport (
    Move, Step, autoplay, due_home, move_home, move_of, play_without_autoplay, step_of,
)
from freecell.kernel.proof cimport run_proof, start_proof, stored_by
from freecell.kernel.rules cimport (
    ANY_CARD, BY_SUIT, SINGLE, STANDARD, Rules, autoplay_can_lose, game_policy, is_manual,
    search_policy, taken_by,
)
from freecell.kernel.scorer cimport Scorer, prepare_root, prepare_varied_weights
from freecell.kernel.shortening cimport (
    LONG_WIN, NORMAL_MAX_GAP, QUICK_PROOF_POSITIONS, clean_up, is_tight, proof_cost, prove, shorten,
    shorten_tight_win, shorten_until_spent, start_proving,
)
from freecell.kernel.single_moves cimport split_line
from freecell.kernel.stages cimport order_in_stages
from freecell.kernel.state cimport Game, State, is_won
from freecell.kernel.whole_runs cimport run_whole_runs

# An *attempt* is one run of best-first search, and its size is the positions that it may search.
cdef enum:
    FIRST_ATTEMPT_SIZE = 300  # Best-first search wins 19 classic deals in 20 within this many.
    EASY_RESTARTS_BEFORE_PROOF = 5
    # Beyond this size an attempt grows only with the proof, by one position for every
    # `STORED_PER_ATTEMPT_POSITION` that the proof has stored. That leaves the proof most memory.
    LARGE_ATTEMPT_SIZE = 2000
    STORED_PER_ATTEMPT_POSITION = 48
    MAX_PROOF_SHARE = 16  # The proof's positions for each position of best-first search.


cdef inline Outcome solve(EngineState* engine, const Layout* layout) noexcept nogil:
    """Solve `layout` as `engine.plan` asks. After a win, `answer_of` gives the steps."""
    engine.line_is_shortest = False
    cdef Outcome outcome = find_verdict(engine, layout)  # Steps 1 to 7.
    engine.trapped = trapped_card(engine.ever_needed) if outcome == LOST else NO_CARD
    if outcome != WON:
        return outcome
    if not (engine.plan.rules.autoplay_at_start or is_manual(&engine.plan.rules)):
        if not start_before_autoplay(engine):
            return OUT_OF_MEMORY
    shorten_win(engine, layout)  # Steps 8 to 10.
    release_if_large(engine)  # A beam may have used up the memory that the answer needs.

    # Step 11. Under a manual policy, add the moves home that the search played automatically.
    if is_manual(&engine.plan.rules) and not add_moves_home(engine):
        return OUT_OF_MEMORY

    # Step 12. Order the win in stages, under the game's own rules.
    if engine.plan.in_stages:
        load(&engine.game, &engine.root, layout, engine.plan.rules, game_policy(&engine.plan.rules))
        if engine.plan.rules.autoplay_at_start:
            autoplay(&engine.game, &engine.root)
        order_in_stages(&engine.game, &engine.root, answer_of(engine), NULL)
    return WON


cdef inline int trapped_card(Cards ever_needed) noexcept nogil:
    """The lowest card above the highest that its foundation ever got, or `NO_CARD`."""
    cdef Cards never_home = 0
    cdef Cards clubs = CLUBS | only(DECK_SIZE)  # A full foundation needs the number after its king.
    cdef int suit
    for suit in range(4):
        never_home |= only(highest(ever_needed & (clubs << suit)))
    return lowest(never_home & DECK) if never_home & DECK else NO_CARD


cdef inline Line* answer_of(EngineState* engine) noexcept nogil:
    """The last win, with every move that the player has to make."""
    return &engine.answer if is_manual(&engine.plan.rules) else &engine.line


cdef inline Outcome find_verdict(EngineState* engine, const Layout* layout) noexcept nogil:
    cdef Budget* budget = &engine.budget
    cdef Rules plain = engine.plan.rules
    cdef double deadline = budget.deadline
    cdef int64_t max_positions = budget.max_positions

    # Step 1. Leave out take-back, which never helps in a game that builds by suit. In other games
    # that allow it, spend half the budget without it, and repeat steps 2 to 7 with it if needed.
    plain.take_back = False
    if not engine.plan.rules.take_back or plain.build == BY_SUIT:
        return find_verdict_under(engine, layout, plain)

    budget.deadline = (now() + deadline) / 2
    budget.max_positions -= max_positions // 2
    cdef Outcome outcome = find_verdict_under(engine, layout, plain)
    budget.deadline = deadline
    budget.max_positions = max_positions
    return outcome if outcome == WON else find_verdict_under(engine, layout, engine.plan.rules)


cdef inline Outcome find_verdict_under(
    EngineState* engine, const Layout* layout, Rules rules
) noexcept nogil:
    # Step 2. If cards must move one at a time, search with supermoves anyway. That is far faster,
    # and wins the same positions unless autoplay can lose.
    if rules.runs != SINGLE or autoplay_can_lose(&rules):
        return search_for_win(engine, layout, rules)  # Steps 3 to 6.
    rules.runs = STANDARD
    cdef Outcome outcome = search_for_win(engine, layout, rules)

    # Step 7. Split those supermoves into single moves. A win from the proof has none to split.
    engine.game.rules.runs = SINGLE
    if outcome != WON or engine.line_has_detours:
        return outcome
    engine.line_has_detours = True
    engine.line, engine.answer = engine.answer, engine.line  # `answer` is free as scratch space.
    if split_line(&engine.budget, &engine.game, &engine.root, &engine.answer, &engine.line):
        return WON
    return OUT_OF_MEMORY


cdef inline Outcome search_for_win(
    EngineState* engine, const Layout* layout, Rules rules
) noexcept nogil:
    # Step 3. Load the position and run autoplay, which may already win it. Autoplay that waits for
    # the first move is run too, unless it can lose: the player can start it by sending a card home.
    cdef Outcome outcome
    release_if_large(engine)
    load(&engine.game, &engine.given, layout, rules, search_policy(&rules))
    engine.root = engine.given
    if rules.autoplay_at_start or not autoplay_can_lose(&rules):
        autoplay(&engine.game, &engine.root)
    engine.line.length = 0
    engine.line_has_detours = False
    if is_won(&engine.root):
        return WON

    # Step 4. A game that builds by suit has a search of its own, which moves whole runs.
    if rules.build == BY_SUIT:
        outcome = run_whole_runs(
            &engine.budget, &engine.whole_runs, &engine.game, &engine.root, &engine.line
        )
        engine.ever_needed = engine.whole_runs.ever_needed
        return outcome

    # Step 5. Make one short attempt with best-first search. That wins most deals.
    if try_best_first(engine, 0, FIRST_ATTEMPT_SIZE) == WON:
        return WON

    # Step 6. Alternate restarts of best-first search with the depth-first proof.
    return alternate_searches(engine)


cdef inline bint start_before_autoplay(EngineState* engine) noexcept nogil:
    """Undo step 3's autoplay, for rules in which it waits. False if memory runs out.

    The win gets a first move that sends one of autoplay's cards home, after which autoplay takes
    the others. The searches for a shorter win may then find a better first move.
    """
    cdef const State* given = &engine.given
    if engine.root.needed == given.needed:
        return True
    engine.root = engine.given
    cdef Step first = step_of(given, move_home(given, lowest(due_home(given))))
    return prepend_step(&engine.budget, &engine.line, first)


cdef inline void shorten_win(EngineState* engine, const Layout* layout) noexcept nogil:
    cdef bint needs_cleanup = (
        engine.line_has_detours or line_cost(&engine.game, &engine.line) > LONG_WIN
    )
    # Nothing beats a win of one move or, under a manual policy, a win with only moves home.
    engine.line_is_shortest = proof_cost(engine) <= (not is_manual(&engine.game.rules))
    if engine.line_is_shortest or not (engine.plan.width or needs_cleanup):
        return
    release_if_large(engine)
    prepare_root(&engine.short_win, &engine.game, &engine.root, 0)

    # Step 8. Clean up a win that is long or has detours. Effort `fast` shortens no further.
    if needs_cleanup:
        clean_up(engine)
    if not engine.plan.width:
        return

    # Step 9. Run a beam. In a tight game it is wider, and the positions near its win are searched.
    if is_tight(&engine.game.rules):
        shorten_tight_win(engine)
    elif not engine.plan.widens:  # Step 10 starts with this beam.
        shorten(engine, engine.plan.width)

    # Step 10. At effort `best`, alternate ever wider beams with the proof of the shortest win.
    # At effort `normal`, try a quick proof if the lower bound is close.
    if engine.plan.widens:
        shorten_until_spent(engine, layout)
    elif start_proving(engine, layout, NORMAL_MAX_GAP):
        prove(engine, QUICK_PROOF_POSITIONS)


cdef inline bint is_easy(const Rules* rules, const State* root) noexcept nogil:
    """Whether nearly every such position can be won, so that a restart beats the proof."""
    return (
        rules.columns + root.free_cells >= 12
        and rules.empty_columns == ANY_CARD
    )


cdef inline Outcome try_best_first(
    EngineState* engine, int attempt, int64_t positions
) noexcept nogil:
    """Run best-first search from the root. Attempts after 0 use randomly varied weights."""
    cdef Scorer* scorer = &engine.retry if attempt else &engine.first_win
    if engine.skips_best_first:
        return OUT_OF_MOVES
    if attempt:
        prepare_varied_weights(scorer, &engine.first_win.weights, attempt)
    prepare_root(scorer, &engine.game, &engine.root, attempt)
    # A few deals can be won only by moving part of a run into an empty column. Restarts try that.
    engine.best_first.splits_runs = attempt > 0 or engine.game.rules.runs == SINGLE
    if not start_best_first(&engine.budget, &engine.best_first, scorer, &engine.root):
        return OUT_OF_MEMORY
    return run_best_first(&engine.budget, &engine.best_first, positions, &engine.line)


cdef inline Outcome alternate_searches(EngineState* engine) noexcept nogil:
    """Alternate best-first search with the proof, until one has a verdict or the budget is spent.

    Best-first search is quicker to find a rare win, and only the proof can show a loss, so neither
    waits for the other to finish. Best-first search restarts each time, because it usually fails
    through a bad early choice. The proof resumes where it paused, and gets a larger share of the
    positions as a loss becomes more likely.
    """
    cdef Budget* budget = &engine.budget
    cdef Outcome outcome = UNDECIDED, last_attempt = UNDECIDED
    cdef int64_t attempt_size = FIRST_ATTEMPT_SIZE
    cdef int attempt = 0, share
    if not start_proof(budget, &engine.proof, &engine.game, &engine.root):
        return OUT_OF_MEMORY
    while outcome == UNDECIDED and not is_spent(budget):
        attempt += 1
        if last_attempt == UNDECIDED and budget.bytes_held < budget.max_bytes // 2:
            last_attempt = try_best_first(engine, attempt, attempt_size)
            if last_attempt == WON:
                return WON
        if last_attempt != UNDECIDED or budget.bytes_held >= budget.max_bytes // 2:
            release_best_first(budget, &engine.best_first)
        # The proof gets `share` positions for each one of the attempt.
        share = min((attempt + 1) // 2, <int>MAX_PROOF_SHARE)
        if (
            is_easy(&engine.game.rules, &engine.root)
            and last_attempt == UNDECIDED
            and attempt <= EASY_RESTARTS_BEFORE_PROOF
        ):
            share = 0
        outcome = run_proof(budget, &engine.proof, attempt_size * share, &engine.line)
        attempt_size = max(
            min(attempt_size + attempt_size // 3, <int>LARGE_ATTEMPT_SIZE),
            stored_by(&engine.proof) // STORED_PER_ATTEMPT_POSITION,
        )
    engine.line_has_detours, engine.ever_needed = True, engine.proof.ever_needed
    return outcome


cdef inline bint add_moves_home(EngineState* engine) noexcept nogil:
    """Copy `line` to `answer`, adding the moves home that the game leaves to the player."""
    cdef Line* answer = &engine.answer
    cdef State state = engine.given
    cdef const Rules* rules = &engine.plan.rules
    cdef Move move
    cdef Cards due
    cdef bint is_automatic, waiting = not rules.autoplay_at_start
    cdef int played = 0, length = 0
    if not set_length(&engine.budget, answer, engine.line.length + DECK_SIZE):
        return False
    while not is_won(&state):
        due = due_home(&state)
        if due:
            # Autoplay's cards are the lowest. The game takes them first, unless it is waiting.
            move = move_home(&state, highest(due) if waiting else lowest(due))
        else:
            move = move_of(&state, steps_of(&engine.line)[played])
            played += 1
        is_automatic = (due & only(move.card) & taken_by(rules.autoplay, state.home)) != 0
        if waiting or not is_automatic:
            steps_of(answer)[length] = step_of(&state, move)
            length += 1
        if waiting and is_automatic:  # A more useful first move might have started autoplay too.
            engine.line_is_shortest = False
        waiting = False
        play_without_autoplay(&engine.game, &state, move)
    answer.length = length
    engine.line_is_shortest |= length <= 1
    return True
