# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Counts how often a search has been in each region.

Left alone, a greedy search shuffles for ever inside one dead region, and a beam fills up with
near copies of one position. Both pay a rising price for a crowded region instead.
"""

from libc.stdint cimport uint32_t
from libc.string cimport memset

from freecell.kernel.budget cimport Budget, Buffer, reserve


cdef struct Crowd:
    int visits
    int penalty


# Regions whose hashes collide share a count, which does no harm but to the order of the search.
cdef struct Crowds:
    Buffer table
    int bits


cdef inline Crowd* crowd_in(const Crowds* crowds, uint32_t region) noexcept nogil:
    return <Crowd*>crowds.table.data + (region >> (32 - crowds.bits))


cdef inline bint clear_crowds(Budget* budget, Crowds* crowds, int bits) noexcept nogil:
    if not reserve(budget, &crowds.table, sizeof(Crowd) << bits):
        return False
    memset(crowds.table.data, 0, sizeof(Crowd) << bits)
    crowds.bits = bits
    return True
