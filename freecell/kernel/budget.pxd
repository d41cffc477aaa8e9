# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Enforces a search's limits on positions, time and memory. All memory is allocated here."""

from libc.stdint cimport int64_t
from libc.stdlib cimport free, realloc
from posix.time cimport CLOCK_MONOTONIC, clock_gettime, timespec


# `clock_gettime` needs this header, which neither `posix.time` nor a recent Python.h includes.
cdef extern from "<time.h>":
    pass


cdef extern from * nogil:
    """
    #include <sys/mman.h>
    static void prefer_huge_pages(void* data, size_t size) {
    #ifdef MADV_HUGEPAGE
        size_t offset = (size_t)data % 4096;
        madvise((char*)data - offset, size + offset, MADV_HUGEPAGE);
    #endif
    }
    """
    void prefer_huge_pages(void* data, size_t size)

cdef enum:
    LARGE_BUFFER = 2 << 20  # From this size on, huge pages save page faults and TLB misses.
    POSITIONS_PER_CLOCK_READING = 512
    POLLS_PER_SECOND = 100

cdef enum Outcome:
    UNDECIDED
    WON
    LOST
    OUT_OF_MOVES  # A search has nothing left to try. That alone proves no loss.
    OUT_OF_MEMORY

ctypedef bint (*Poll)(void* caller) noexcept nogil


cdef struct Budget:
    int64_t positions
    int64_t max_positions
    int64_t next_check  # The value of `positions` at which the clock is next read.
    double deadline
    double next_poll
    Poll wants_stop  # Briefly takes the GIL, to handle signals and call `should_stop`.
    void* caller  # The argument for `wants_stop`.
    bint interrupted
    size_t bytes_held
    size_t peak_bytes
    size_t max_bytes


cdef struct Buffer:
    void* data
    size_t capacity


cdef inline bint never_stop(void* caller) noexcept nogil:
    """The `wants_stop` of a search that nobody can interrupt."""
    return False


cdef inline double now() noexcept nogil:
    cdef timespec time
    clock_gettime(CLOCK_MONOTONIC, &time)
    return time.tv_sec + time.tv_nsec * 1e-9


cdef inline bint is_spent(Budget* budget) noexcept nogil:
    """Whether the search must stop: it was interrupted, or is out of time or positions."""
    cdef double time = now()
    if time >= budget.next_poll and not budget.interrupted:
        budget.interrupted = budget.wants_stop(budget.caller)
        budget.next_poll = time + 1.0 / POLLS_PER_SECOND
    return budget.interrupted or time >= budget.deadline or budget.positions >= budget.max_positions


cdef inline bint spend_position(Budget* budget) noexcept nogil:
    """Count one more searched position. Returns False if the budget is spent."""
    if budget.positions >= budget.next_check:
        if is_spent(budget):
            return False
        budget.next_check = min(
            budget.positions + POSITIONS_PER_CLOCK_READING, budget.max_positions
        )
    budget.positions += 1
    return True


cdef inline bint reserve(Budget* budget, Buffer* buffer, size_t needed) noexcept nogil:
    """Grow `buffer` to at least `needed` bytes, which may move its data. False if out of memory."""
    return needed <= buffer.capacity or resize(budget, buffer, needed + needed // 16 + 16384)


cdef inline bint resize(Budget* budget, Buffer* buffer, size_t capacity) noexcept nogil:
    cdef size_t held = budget.bytes_held - buffer.capacity + capacity
    if held > budget.max_bytes:
        return False
    cdef void* data = realloc(buffer.data, capacity)
    if data == NULL:
        return False
    if capacity >= LARGE_BUFFER:
        prefer_huge_pages(data, capacity)
    buffer[0] = Buffer(data, capacity)
    budget.bytes_held = held
    budget.peak_bytes = max(budget.peak_bytes, held)
    return True


cdef inline void release(Budget* budget, Buffer* buffer) noexcept nogil:
    free(buffer.data)
    budget.bytes_held -= buffer.capacity
    buffer[0] = Buffer(NULL, 0)
