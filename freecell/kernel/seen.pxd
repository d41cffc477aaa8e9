# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""The positions that a search has met, by exact key, numbered in order of arrival.

Keys lie in one list. An open-addressing index holds each key's number, and in its spare high
bits a part of the hash, so most misses never touch the list.
"""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from freecell.kernel.budget cimport Budget, Buffer, is_spent, release, reserve, resize
from freecell.kernel.cards cimport prefetch
from freecell.kernel.state cimport Key

cdef enum:
    FEWEST_SLOTS = 512
    MOST_KEYS = 1 << 30
    KEYS_PER_CLOCK_READING = 1 << 16
    PREFETCH_DISTANCE = 16


cdef struct Seen:
    Buffer keys
    Buffer slots
    uint32_t count
    uint32_t mask


cdef inline uint64_t hash_of(Key key) noexcept nogil:
    cdef uint64_t mixed = key.words[0] * 0x9E3779B97F4A7C15ULL + key.words[1]
    mixed = (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93ULL
    return mixed ^ mixed >> 32


cdef inline void expect_hash(const Seen* seen, uint64_t hashed) noexcept nogil:
    prefetch(<uint32_t*>seen.slots.data + (hashed & seen.mask))


cdef inline uint32_t find_or_add(Seen* seen, Key key, uint64_t hashed) noexcept nogil:
    """The key's number. A new key gets the next one, so `make_room` must have come first."""
    cdef Key* keys = <Key*>seen.keys.data
    cdef uint32_t* slots = <uint32_t*>seen.slots.data
    cdef uint32_t tag = (hashed >> 32) & ~seen.mask
    cdef uint32_t slot = hashed & seen.mask
    cdef uint32_t number
    while slots[slot]:
        number = (slots[slot] ^ tag) - 1
        if (
            number < seen.count
            and keys[number].words[0] == key.words[0]
            and keys[number].words[1] == key.words[1]
        ):
            return number
        slot = (slot + 1) & seen.mask
    keys[seen.count] = key
    seen.count += 1
    slots[slot] = tag | seen.count
    return seen.count - 1


cdef inline uint32_t number_of(Seen* seen, Key key) noexcept nogil:
    return find_or_add(seen, key, hash_of(key))


cdef inline bint is_new(Seen* seen, Key key) noexcept nogil:
    cdef uint32_t count = seen.count
    return number_of(seen, key) == count


cdef inline bint reindex(Budget* budget, Seen* seen, size_t slot_count) noexcept nogil:
    """The index is rebuilt from the list, so an old and a new one never exist together."""
    cdef size_t needed = slot_count * sizeof(uint32_t)
    cdef const Key* keys = <Key*>seen.keys.data
    cdef uint32_t count = seen.count
    cdef uint32_t number
    if needed > seen.slots.capacity and not resize(budget, &seen.slots, needed):
        return False
    memset(seen.slots.data, 0, needed)
    seen.mask = slot_count - 1
    seen.count = 0
    for number in range(count):
        if (number + 1) % KEYS_PER_CLOCK_READING == 0 and is_spent(budget):
            return False
        if number + PREFETCH_DISTANCE < count:
            expect_hash(seen, hash_of(keys[number + PREFETCH_DISTANCE]))
        number_of(seen, keys[number])
    return True


cdef inline bint make_room(Budget* budget, Seen* seen, uint32_t more) noexcept nogil:
    """After False, `seen` is of no use until it is cleared."""
    cdef size_t count = seen.count + more
    cdef size_t slot_count = <size_t>seen.mask + 1
    if count > MOST_KEYS or not reserve(budget, &seen.keys, count * sizeof(Key)):
        return False
    return 4 * count <= 3 * slot_count or reindex(budget, seen, 2 * slot_count)


cdef inline bint clear_seen(Budget* budget, Seen* seen, size_t expected) noexcept nogil:
    """Start small: most searches meet a hundred positions, and clearing memory is not free."""
    cdef size_t slot_count = FEWEST_SLOTS
    while 2 * slot_count < 3 * expected:
        slot_count *= 2
    seen.count = 0
    return reindex(budget, seen, slot_count) and make_room(budget, seen, max(expected, 1))


cdef inline void release_seen(Budget* budget, Seen* seen) noexcept nogil:
    release(budget, &seen.keys)
    release(budget, &seen.slots)
