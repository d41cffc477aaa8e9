# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""A line (the steps of a win), and the parent links from which a search reconstructs one."""

from libc.stdint cimport uint32_t
from libc.string cimport memcpy, memmove

from freecell.kernel.budget cimport Budget, Buffer, reserve
from freecell.kernel.play cimport Step


cdef struct Line:
    Buffer steps
    int length


cdef struct Link:
    uint32_t parent  # The index of the parent's link. The root has index 0.
    Step step


cdef inline Step* steps_of(const Line* line) noexcept nogil:
    return <Step*>line.steps.data


cdef inline bint set_length(Budget* budget, Line* line, int length) noexcept nogil:
    if not reserve(budget, &line.steps, length * sizeof(Step)):
        return False
    line.length = length
    return True


cdef inline bint append_line(Budget* budget, Line* line, const Line* more) noexcept nogil:
    cdef int start = line.length
    if not set_length(budget, line, start + more.length):
        return False
    if more.length:
        memcpy(steps_of(line) + start, steps_of(more), more.length * sizeof(Step))
    return True


cdef inline bint append_step(Budget* budget, Line* line, Step step) noexcept nogil:
    if not set_length(budget, line, line.length + 1):
        return False
    steps_of(line)[line.length - 1] = step
    return True


cdef inline bint prepend_step(Budget* budget, Line* line, Step step) noexcept nogil:
    if not set_length(budget, line, line.length + 1):
        return False
    memmove(steps_of(line) + 1, steps_of(line), (line.length - 1) * sizeof(Step))
    steps_of(line)[0] = step
    return True


cdef inline bint trace_line(
    Budget* budget, Line* line, const Link* links, uint32_t end
) noexcept nogil:
    """Follow the links from `end` back to the root, and store their steps in `line`."""
    cdef int length = 0
    cdef uint32_t link = end
    while link:
        link = links[link].parent
        length += 1
    if not set_length(budget, line, length):
        return False
    while end:
        length -= 1
        steps_of(line)[length] = links[end].step
        end = links[end].parent
    return True
