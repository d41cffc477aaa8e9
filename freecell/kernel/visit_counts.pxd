# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Counts how often a search has visited each region.

A *region* is a set of positions with the same foundations and the same misfits still in place.
Without these counts, best-first search can stay for ever in a region that holds no win, and a beam
fills up with near copies of one position. So both add a penalty that grows with the count.
"""

from libc.stdint cimport uint32_t
from libc.string cimport memset

from freecell.kernel.budget cimport Budget, Buffer, reserve


cdef struct VisitCount:
    int visits
    int penalty


# Regions whose hashes collide share a count. That affects only the order of the search.
cdef struct VisitCounts:
    Buffer table
    int bits


cdef inline VisitCount* visit_count_of(
    const VisitCounts* visit_counts, uint32_t region
) noexcept nogil:
    return <VisitCount*>visit_counts.table.data + (region >> (32 - visit_counts.bits))


cdef inline bint clear_visit_counts(
    Budget* budget, VisitCounts* visit_counts, int bits
) noexcept nogil:
    if not reserve(budget, &visit_counts.table, sizeof(VisitCount) << bits):
        return False
    memset(visit_counts.table.data, 0, sizeof(VisitCount) << bits)
    visit_counts.bits = bits
    return True
