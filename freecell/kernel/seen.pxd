# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""A hash set of the positions that a search has seen, which numbers them in order of arrival.

The exact keys are stored in one array. An open-addressing table holds each key's number, with part
of the key's hash in the spare high bits, so most failed look-ups never read the array.
"""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from freecell.kernel.budget cimport Budget, Buffer, is_spent, release, reserve, resize
from freecell.kernel.cards cimport prefetch
from freecell.kernel.state cimport Key, same_key

cdef enum:
    MIN_SLOTS = 512
    MAX_KEYS = 1 << 30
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


cdef inline void prefetch_slot(const Seen* seen, uint64_t hashed) noexcept nogil:
    prefetch(<uint32_t*>seen.slots.data + (hashed & seen.mask))


cdef inline uint32_t find(
    const Seen* seen, Key key, uint64_t hashed, uint32_t* slot
) noexcept nogil:
    """Return the key's number. If it is absent, return `count`, and the slot for it in `slot`."""
    cdef const Key* keys = <Key*>seen.keys.data
    cdef const uint32_t* slots = <uint32_t*>seen.slots.data
    cdef uint32_t number, tag = (hashed >> 32) & ~seen.mask
    slot[0] = hashed & seen.mask
    while slots[slot[0]]:
        number = (slots[slot[0]] ^ tag) - 1
        if number < seen.count and same_key(keys[number], key):
            return number
        slot[0] = (slot[0] + 1) & seen.mask
    return seen.count


cdef inline uint32_t find_or_add(Seen* seen, Key key, uint64_t hashed) noexcept nogil:
    """Return the key's number, adding the key if it is new. Call `reserve_keys` first."""
    cdef uint32_t slot, number = find(seen, key, hashed, &slot)
    if number == seen.count:
        (<Key*>seen.keys.data)[number] = key
        seen.count += 1
        (<uint32_t*>seen.slots.data)[slot] = (hashed >> 32) & ~seen.mask | seen.count
    return number


cdef inline uint32_t number_of(Seen* seen, Key key) noexcept nogil:
    return find_or_add(seen, key, hash_of(key))


cdef inline bint add_if_new(Seen* seen, Key key) noexcept nogil:
    cdef uint32_t count = seen.count
    return number_of(seen, key) == count


cdef inline bint reindex(Budget* budget, Seen* seen, size_t slot_count) noexcept nogil:
    """Rebuild the table with `slot_count` slots. False if memory or the budget runs out.

    It is rebuilt from the array of keys, so the old and new tables never take up memory together.
    """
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
            prefetch_slot(seen, hash_of(keys[number + PREFETCH_DISTANCE]))
        number_of(seen, keys[number])
    return True


cdef inline bint reserve_keys(Budget* budget, Seen* seen, uint32_t more) noexcept nogil:
    """Reserve space for `more` keys. After a False result, `seen` must be cleared before use."""
    cdef size_t count = seen.count + more
    cdef size_t slot_count = <size_t>seen.mask + 1
    if count > MAX_KEYS or not reserve(budget, &seen.keys, count * sizeof(Key)):
        return False
    return 4 * count <= 3 * slot_count or reindex(budget, seen, 2 * slot_count)


cdef inline bint clear_seen(Budget* budget, Seen* seen, size_t expected) noexcept nogil:
    """Empty the set, and size it for `expected` keys.

    The table starts small, because most searches see only about a hundred positions and clearing a
    large table takes time.
    """
    cdef size_t slot_count = MIN_SLOTS
    while 2 * slot_count < 3 * expected:
        slot_count *= 2
    seen.count = 0
    return reindex(budget, seen, slot_count) and reserve_keys(budget, seen, max(expected, 1))


cdef inline void release_seen(Budget* budget, Seen* seen) noexcept nogil:
    release(budget, &seen.keys)
    release(budget, &seen.slots)
