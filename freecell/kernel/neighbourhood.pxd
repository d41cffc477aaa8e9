# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Shortens a win by finding the shortest path through the positions near it.

This is plan neighbourhood graph search (Nakhost and Müller, ICAPS 2010). It needs no score, so it
works where few lines win and the score is no guide.
"""

from libc.stdint cimport uint32_t
from libc.string cimport memset

from freecell.kernel.beam cimport is_uncounted
from freecell.kernel.budget cimport Budget, Buffer, release, reserve, spend_position
from freecell.kernel.line cimport Line, Link, steps_of, trace_line
from freecell.kernel.moves cimport MAX_MOVES, Ban, Moves, is_banned, list_moves
from freecell.kernel.play cimport Step, key_after_autoplay, play, play_step, step_of
from freecell.kernel.rules cimport is_manual
from freecell.kernel.seen cimport (
    Seen, add_if_new, clear_seen, find, hash_of, release_seen, reserve_keys,
)
from freecell.kernel.state cimport HOME, Game, Key, State

cdef enum:
    UNREACHED = 0xFF  # A position's link is filled with this byte until a path reaches it.


cdef struct Neighbourhood:
    const Game* game
    const Ban* ban  # The path obeys this. It is NULL unless the caller sets it.
    Seen seen  # A position's number in `seen` is its index in `states` and `links`.
    Buffer states
    Buffer links
    Buffer reached  # The numbers of the positions that paths have reached, nearest first.
    uint32_t reached_count


cdef inline State* neighbour(const Neighbourhood* near, uint32_t number) noexcept nogil:
    return <State*>near.states.data + number


cdef inline bint reserve_neighbours(Budget* budget, Neighbourhood* near) noexcept nogil:
    return reserve_keys(budget, &near.seen, MAX_MOVES) and reserve(
        budget, &near.states, (near.seen.count + MAX_MOVES) * sizeof(State)
    )


cdef inline bint add_line(
    Budget* budget, Neighbourhood* near, const State* root, const Line* line
) noexcept nogil:
    """Add the root and each position of `line`. The win is then the last position."""
    cdef State state = root[0]
    cdef int index
    for index in range(line.length + 1):
        if not reserve_neighbours(budget, near):
            return False
        if index:
            play_step(near.game, &state, steps_of(line)[index - 1])
        neighbour(near, near.seen.count)[0] = state
        add_if_new(&near.seen, state.key)
    return True


cdef inline bint grow(Budget* budget, Neighbourhood* near, uint32_t count) noexcept nogil:
    """Add positions breadth first, from all of the line at once, until there are `count`."""
    cdef Moves moves
    cdef const State* parent
    cdef State* child
    cdef uint32_t number = 0
    cdef int index
    while number < near.seen.count < count:
        if not (reserve_neighbours(budget, near) and spend_position(budget)):
            return False
        parent = neighbour(near, number)
        list_moves(near.game, parent, &moves, True)
        for index in range(moves.count):
            child = neighbour(near, near.seen.count)
            if add_if_new(&near.seen, key_after_autoplay(near.game, parent, moves.items[index])):
                child[0] = parent[0]
                play(near.game, child, moves.items[index])
        number += 1
    return True


cdef inline bint is_reached(const Neighbourhood* near, uint32_t number) noexcept nogil:
    return number == 0 or (<Link*>near.links.data)[number].step.card != UNREACHED


cdef inline void reach_children(Neighbourhood* near, uint32_t place, bint uncounted) noexcept nogil:
    """Extend the path to `reached[place]` by each move that stays in the neighbourhood.

    With `uncounted` these are only the moves that cost nothing, and otherwise only the others.
    """
    cdef uint32_t* reached = <uint32_t*>near.reached.data
    cdef Link* links = <Link*>near.links.data
    cdef const State* state = neighbour(near, reached[place])
    cdef Moves moves
    cdef Key key
    cdef Step step
    cdef uint32_t child, slot
    cdef int index
    list_moves(near.game, state, &moves, True)
    for index in range(moves.count):
        if is_uncounted(near.game, moves.items[index].target == HOME) == uncounted:
            key = key_after_autoplay(near.game, state, moves.items[index])
            child = find(&near.seen, key, hash_of(key), &slot)
            if child < near.seen.count and not is_reached(near, child):
                step = step_of(state, moves.items[index])
                if not is_banned(near.ban, state, step):
                    links[child] = Link(reached[place], step)
                    reached[near.reached_count] = child
                    near.reached_count += 1


cdef inline bint find_path(Budget* budget, Neighbourhood* near, uint32_t win) noexcept nogil:
    """Link positions to the root by their shortest paths, one cost at a time, up to `win`."""
    cdef uint32_t start = 0, end, place
    if not (
        reserve(budget, &near.links, near.seen.count * sizeof(Link))
        and reserve(budget, &near.reached, near.seen.count * sizeof(uint32_t))
    ):
        return False
    memset(near.links.data, UNREACHED, near.seen.count * sizeof(Link))
    (<uint32_t*>near.reached.data)[0], near.reached_count = 0, 1
    while start < near.reached_count and not is_reached(near, win):
        place = start
        while is_manual(&near.game.rules) and place < near.reached_count:
            reach_children(near, place, True)
            place += 1
        end = near.reached_count
        for place in range(start, end):
            if not spend_position(budget):
                return False
            reach_children(near, place, False)
        start = end
    return is_reached(near, win)


cdef inline bint search_neighbourhood(
    Budget* budget, Neighbourhood* near, const Game* game, const State* root, uint32_t count,
    Line* line,
) noexcept nogil:
    """Replace the win in `line` by the shortest among `count` positions.

    Returns False, and leaves `line` as it is, if the budget runs out or the ban leaves no path.
    """
    near.game = game
    if not (clear_seen(budget, &near.seen, count) and add_line(budget, near, root, line)):
        return False
    cdef uint32_t win = near.seen.count - 1
    return (
        grow(budget, near, count)
        and find_path(budget, near, win)
        and trace_line(budget, line, <Link*>near.links.data, win)
    )


cdef inline void release_neighbourhood(Budget* budget, Neighbourhood* near) noexcept nogil:
    release_seen(budget, &near.seen)
    release(budget, &near.states)
    release(budget, &near.links)
    release(budget, &near.reached)
