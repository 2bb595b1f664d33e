/* The first bytes of a snapshot, which are the same in every format (docs/snapshots.md). */
#ifndef TOPOIDX_SNAPSHOT_ENVELOPE_H
#define TOPOIDX_SNAPSHOT_ENVELOPE_H

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

#define SNAPSHOT_FORMAT 2U
#define ALIGNMENT       16U

struct envelope {
    char magic[8];
    uint32_t format;
    uint32_t size;
    uint64_t checksum; /* of all that follows it */
};

static inline uint64_t aligned(uint64_t size)
{
    return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

bool tix_is_snapshot(const void *data, size_t size);

/* Returns the format of a snapshot that is whole. */
int tix_check_envelope(const void *data, size_t size);

/* Writes the envelope of a snapshot whose other bytes are in place. */
void tix_seal(void *data, size_t size, uint32_t format);

/* A snapshot is input: nothing in it is followed until it has passed these. */
#define REQUIRE(condition, what)                                                                   \
    do {                                                                                           \
        if (UNLIKELY(!(condition)))                                                                \
            return FAIL(TOPOIDX_EFORMAT, "the snapshot is damaged: bad %s", what);                 \
    } while (0)

/* These loops have no branch, so that the compiler turns them into vector code. */

static inline bool all_below(const uint16_t *values, size_t count, size_t limit)
{
    if (limit > UINT16_MAX)
        return true;
    uint16_t bad = 0;
    for (size_t i = 0; i < count; i++)
        bad |= values[i] >= (uint16_t)limit;
    return !bad;
}

static inline bool all_ids_or_none(const uint16_t *ids, size_t count, size_t limit)
{
    if (limit >= UINT16_MAX)
        return true;
    uint16_t bad = 0;
    for (size_t i = 0; i < count; i++)
        bad |= (uint16_t)(ids[i] + 1) > (uint16_t)limit;
    return !bad;
}

#endif
