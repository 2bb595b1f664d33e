/* Seeded numbers that are the same on every system, for tests and benchmarks. */
#ifndef TESTS_RANDOM_H
#define TESTS_RANDOM_H

#include <stdint.h>

static inline int random_below(uint64_t *state, int limit)
{
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (int)((*state >> 32) * (uint64_t)limit >> 32);
}

static inline void shuffle(uint64_t *state, int *values, int count)
{
    for (int i = count - 1; i > 0; i--) {
        int other = random_below(state, i + 1), value = values[i];
        values[i] = values[other];
        values[other] = value;
    }
}

#endif
