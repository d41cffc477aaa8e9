# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""A bucket priority queue of the moves that a search has yet to try.

Each range of scores has a stack of entries. A two-level bitmap finds the lowest stack in use.
"""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from freecell.kernel.budget cimport Budget, Buffer, reserve
from freecell.kernel.cards cimport lowest
from freecell.kernel.children cimport Child
from freecell.kernel.play cimport Move

cdef enum:
    BUCKETS = 64 * 64
    SCORE_SHIFT = 4  # A bucket covers 2^4 consecutive scores.
    ZERO_BUCKET = 512  # The bucket of score 0. Scores can be negative.


cdef struct Entry:
    uint32_t below  # The next entry in the same bucket, or 0 for none.
    uint32_t parent
    Move move


cdef struct Queue:
    Buffer entries
    uint32_t count
    uint64_t groups_used  # A bit for each group of 64 buckets that holds an entry.
    uint64_t buckets_used[64]
    uint32_t heads[BUCKETS]


cdef inline void clear_queue(Queue* queue) noexcept nogil:
    """Empty the queue by zeroing only the groups in use. A new queue must be all zeros."""
    cdef int group
    while queue.groups_used:
        group = lowest(queue.groups_used)
        memset(&queue.heads[64 * group], 0, 64 * sizeof(uint32_t))
        queue.buckets_used[group] = 0
        queue.groups_used &= queue.groups_used - 1
    queue.count = 0


cdef inline bint is_empty(const Queue* queue) noexcept nogil:
    return queue.groups_used == 0


cdef inline bint reserve_entries(Budget* budget, Queue* queue, size_t more) noexcept nogil:
    cdef size_t count = queue.count + more + 1
    return count < 0xFFFFFFFFU and reserve(budget, &queue.entries, count * sizeof(Entry))


cdef inline void push_all(
    Queue* queue, const Child* children, int count, int penalty, uint32_t parent
) noexcept nogil:
    """Queue the moves of `children`, with `penalty` added to each score."""
    cdef Entry* entries = <Entry*>queue.entries.data
    cdef uint32_t newest = queue.count
    cdef uint64_t groups = queue.groups_used
    cdef uint32_t bucket
    cdef int index
    penalty += ZERO_BUCKET << SCORE_SHIFT
    for index in range(count):
        bucket = min(max((children[index].score + penalty) >> SCORE_SHIFT, 1), BUCKETS - 1)
        newest += 1
        entries[newest] = Entry(queue.heads[bucket], parent, children[index].move)
        queue.heads[bucket] = newest
        queue.buckets_used[bucket >> 6] |= 1ULL << (bucket & 63)
        groups |= 1ULL << (bucket >> 6)
    queue.count, queue.groups_used = newest, groups


cdef inline void push(Queue* queue, int score, uint32_t number) noexcept nogil:
    """Queue a position, as an entry with no move whose `parent` is the position's own number."""
    cdef Child child = Child(Move(0, 0, 0, 0), score, 0)
    push_all(queue, &child, 1, 0, number)


cdef inline void push_first(Queue* queue, uint32_t parent, Move move) noexcept nogil:
    """Queue a move ahead of all scored moves. Bucket 0 is reserved for this."""
    queue.count += 1
    (<Entry*>queue.entries.data)[queue.count] = Entry(queue.heads[0], parent, move)
    queue.heads[0] = queue.count
    queue.buckets_used[0] |= 1
    queue.groups_used |= 1


cdef inline Entry pop(Queue* queue) noexcept nogil:
    """Remove and return the newest entry of the lowest bucket."""
    cdef int group = lowest(queue.groups_used)
    cdef int bucket = 64 * group + lowest(queue.buckets_used[group])
    cdef Entry entry = (<Entry*>queue.entries.data)[queue.heads[bucket]]
    queue.heads[bucket] = entry.below
    queue.buckets_used[group] ^= <uint64_t>(entry.below == 0) << (bucket & 63)
    queue.groups_used ^= <uint64_t>(queue.buckets_used[group] == 0) << group
    return entry
