# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Which search runs when: a verdict first, then a shorter line."""

from libc.stdint cimport int64_t

from freecell.kernel.best_first cimport release_best_first, run_best_first, start_best_first
from freecell.kernel.budget cimport OUT_OF_MEMORY, UNDECIDED, WON, Budget, Outcome, is_spent, now
from freecell.kernel.cards cimport lowest
from freecell.kernel.layout cimport Layout, load
from freecell.kernel.line cimport Line, set_length, steps_of
from freecell.kernel.play cimport Move, autoplay, due_home, move_home, move_of, play_alone, step_of
from freecell.kernel.proof cimport run_proof, start_proof
from freecell.kernel.rules cimport (
    SINGLE, STANDARD, Rules, autoplay_can_lose, folded_policy, is_manual, taken_by,
)
from freecell.kernel.scorer cimport Scorer, prepare_root, prepare_varied_weights
from freecell.kernel.shortening cimport shorten_as_planned
from freecell.kernel.singles cimport split_line
from freecell.kernel.state cimport State, is_won
from freecell.kernel.workshop cimport Engine, release_if_large

cdef enum:
    FIRST_TURN = 500  # Positions. Best-first search wins 49 deals in 50 within them.
    ROOMY_TURN = 300
    GREEDY_TURNS = 5  # In a roomy game, the proof waits for so many fresh starts.
    LONG_TURN = 2000  # Beyond it, turns grow only with the proof, so memory is mostly the proof's.
    PROOF_PER_TURN = 48
    MOST_PROOF_TURNS = 16  # For each turn of best-first search.


cdef inline bint is_roomy(const Rules* rules) noexcept nogil:
    """Nearly every deal can be won, so a fresh start pays sooner than a proof."""
    return rules.cells >= 4 and not (rules.by_suit or rules.kings_only)


cdef inline int first_turn(const Rules* rules) noexcept nogil:
    return ROOMY_TURN if is_roomy(rules) else FIRST_TURN


cdef inline Outcome try_best_first(Engine* engine, int attempt, int64_t positions) noexcept nogil:
    cdef Scorer* scorer = &engine.retry if attempt else &engine.first_win
    if attempt:
        prepare_varied_weights(scorer, &engine.first_win.weights, attempt)
    prepare_root(scorer, &engine.game, &engine.root, attempt)
    # Few deals need a run split into an empty column, but those have no win without it.
    engine.best_first.splits_runs = attempt > 0 or engine.game.rules.runs == SINGLE
    if not start_best_first(&engine.budget, &engine.best_first, scorer, &engine.root):
        return OUT_OF_MEMORY
    return run_best_first(&engine.budget, &engine.best_first, positions, &engine.line)


cdef inline Outcome take_turns(Engine* engine) noexcept nogil:
    """A loss must not wait for the greedy search to tire, nor a narrow win for the proof.

    The greedy search starts afresh each time, as a bad first choice is its usual trouble. The
    proof goes on where it paused, and its share grows with the odds that the position is lost.
    """
    cdef Budget* budget = &engine.budget
    cdef Outcome outcome = UNDECIDED, greedy = UNDECIDED
    cdef int64_t turn = first_turn(&engine.game.rules)
    cdef int attempt = 0, share
    if not start_proof(budget, &engine.proof, &engine.game, &engine.root):
        return OUT_OF_MEMORY
    while outcome == UNDECIDED and not is_spent(budget):
        attempt += 1
        if greedy == UNDECIDED and budget.bytes_held < budget.max_bytes // 2:
            greedy = try_best_first(engine, attempt, turn)
            if greedy == WON:
                return WON
        if greedy != UNDECIDED or budget.bytes_held >= budget.max_bytes // 2:
            release_best_first(budget, &engine.best_first)
        share = min(attempt, <int>MOST_PROOF_TURNS)
        if is_roomy(&engine.game.rules) and greedy == UNDECIDED and attempt <= GREEDY_TURNS:
            share = 0
        outcome = run_proof(budget, &engine.proof, turn * share, &engine.line)
        turn = max(min(turn + turn // 3, <int>LONG_TURN), engine.proof.seen.count // PROOF_PER_TURN)
    engine.line_wanders = True
    return outcome


cdef inline Outcome search_for_win(
    Engine* engine, const Layout* layout, Rules rules
) noexcept nogil:
    release_if_large(engine)
    load(&engine.game, &engine.given, layout, rules, folded_policy(&rules))
    engine.root = engine.given
    autoplay(&engine.game, &engine.root)
    engine.line.length = 0
    engine.line_wanders = False
    if is_won(&engine.root):
        return WON
    if try_best_first(engine, 0, first_turn(&rules)) == WON:
        return WON
    return take_turns(engine)


cdef inline Outcome decide(Engine* engine, const Layout* layout, Rules rules) noexcept nogil:
    if rules.runs != SINGLE or autoplay_can_lose(&rules):
        return search_for_win(engine, layout, rules)
    rules.runs = STANDARD  # The same positions can be won, and far sooner.
    cdef Outcome outcome = search_for_win(engine, layout, rules)
    engine.game.rules.runs = SINGLE
    if outcome != WON or engine.line_wanders:  # Depth-first search moves single cards anyway.
        return outcome
    engine.line_wanders = True
    engine.line, engine.answer = engine.answer, engine.line
    if split_line(&engine.budget, &engine.game, &engine.root, &engine.answer, &engine.line):
        return WON
    return OUT_OF_MEMORY


cdef inline Outcome decide_sparing_take_back(Engine* engine, const Layout* layout) noexcept nogil:
    """Try without take-back first, on half the budget. By suit, it never helps."""
    cdef Budget* budget = &engine.budget
    cdef Rules plain = engine.plan.rules
    cdef double deadline = budget.deadline
    cdef int64_t max_positions = budget.max_positions
    plain.take_back = False
    if not engine.plan.rules.take_back or plain.by_suit:
        return decide(engine, layout, plain)

    budget.deadline = (now() + deadline) / 2
    budget.max_positions -= max_positions // 2
    cdef Outcome outcome = decide(engine, layout, plain)
    budget.deadline = deadline
    budget.max_positions = max_positions
    return outcome if outcome == WON else decide(engine, layout, engine.plan.rules)


cdef inline bint add_moves_home(Engine* engine) noexcept nogil:
    cdef Line* answer = &engine.answer
    cdef State state = engine.given
    cdef Move move
    cdef int played = 0, length = 0
    if not set_length(&engine.budget, answer, engine.line.length + 52):
        return False
    while not is_won(&state):
        if due_home(&state):
            move = move_home(&state, lowest(due_home(&state)))
        else:
            move = move_of(&state, steps_of(&engine.line)[played])
            played += 1
        steps_of(answer)[length] = step_of(&state, move)
        # The policy's own cards are the lowest, so they come first, as they do in the game.
        length += not (due_home(&state) & taken_by(engine.plan.rules.autoplay, state.home))
        play_alone(&engine.game, &state, move)
    answer.length = length
    return True


cdef inline const Line* answer_of(const Engine* engine) noexcept nogil:
    return &engine.answer if is_manual(&engine.plan.rules) else &engine.line


cdef inline Outcome solve(Engine* engine, const Layout* layout) noexcept nogil:
    engine.line_is_shortest = False
    cdef Outcome outcome = decide_sparing_take_back(engine, layout)
    if outcome != WON:
        return outcome
    shorten_as_planned(engine, layout)
    release_if_large(engine)  # A beam that used up the memory must leave room for the answer.
    return WON if not is_manual(&engine.plan.rules) or add_moves_home(engine) else OUT_OF_MEMORY
