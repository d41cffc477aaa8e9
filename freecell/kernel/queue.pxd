# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""A priority queue of moves not yet made: a stack for each score, and a bitmap of those in use."""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from freecell.kernel.budget cimport Budget, Buffer, reserve
from freecell.kernel.cards cimport lowest
from freecell.kernel.play cimport Move

cdef enum:
    BUCKETS = 64 * 64
    SCORE_SHIFT = 4  # Scores this close share a bucket.
    ZERO_BUCKET = 512


cdef struct Entry:
    uint32_t below  # The next entry of its bucket; 0 is none.
    uint32_t parent
    Move move


cdef struct Queue:
    Buffer entries
    uint32_t count
    uint64_t groups_used
    uint64_t buckets_used[64]
    uint32_t heads[BUCKETS]


cdef inline void clear_queue(Queue* queue) noexcept nogil:
    queue.count = 0
    queue.groups_used = 0
    memset(queue.buckets_used, 0, sizeof(queue.buckets_used))


cdef inline bint is_empty(const Queue* queue) noexcept nogil:
    return queue.groups_used == 0


cdef inline bint reserve_entries(Budget* budget, Queue* queue, size_t more) noexcept nogil:
    cdef size_t count = queue.count + more + 1
    return count < 0xFFFFFFFFU and reserve(budget, &queue.entries, count * sizeof(Entry))


cdef inline void push_into(Queue* queue, int bucket, uint32_t parent, Move move) noexcept nogil:
    cdef uint64_t used = queue.buckets_used[bucket >> 6]
    cdef uint32_t below = queue.heads[bucket] * <uint32_t>((used >> (bucket & 63)) & 1)
    queue.count += 1
    (<Entry*>queue.entries.data)[queue.count] = Entry(below, parent, move)
    queue.heads[bucket] = queue.count
    queue.buckets_used[bucket >> 6] = used | 1ULL << (bucket & 63)
    queue.groups_used |= 1ULL << (bucket >> 6)


cdef inline void push(Queue* queue, int score, uint32_t parent, Move move) noexcept nogil:
    cdef int bucket = (score >> SCORE_SHIFT) + ZERO_BUCKET
    push_into(queue, min(max(bucket, 1), BUCKETS - 1), parent, move)


cdef inline void push_first(Queue* queue, uint32_t parent, Move move) noexcept nogil:
    push_into(queue, 0, parent, move)


cdef inline Entry pop(Queue* queue) noexcept nogil:
    """The lowest score; among equals, the newest."""
    cdef int group = lowest(queue.groups_used)
    cdef int bucket = 64 * group + lowest(queue.buckets_used[group])
    cdef Entry entry = (<Entry*>queue.entries.data)[queue.heads[bucket]]
    queue.heads[bucket] = entry.below
    queue.buckets_used[group] ^= <uint64_t>(entry.below == 0) << (bucket & 63)
    queue.groups_used ^= <uint64_t>(queue.buckets_used[group] == 0) << group
    return entry
