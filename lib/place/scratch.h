/* Memory for one call. A small machine's fits the stack, where malloc would double the time. */
#ifndef TOPOIDX_PLACE_SCRATCH_H
#define TOPOIDX_PLACE_SCRATCH_H

#include <stdint.h>
#include <string.h>

#include "base/arena.h"

struct scratch {
    struct arena arena;
    size_t used;
    uint64_t room[1024];
};

static inline void open_scratch(struct scratch *scratch)
{
    scratch->arena = (struct arena){};
    scratch->used = 0;
}

static inline void close_scratch(struct scratch *scratch)
{
    if (scratch->arena.chunks)
        tix_arena_free(&scratch->arena);
}

static inline void *take_scratch(struct scratch *scratch, size_t size)
{
    size_t words = size / sizeof *scratch->room + 1;
    if (words > countof(scratch->room) - scratch->used)
        return tix_arena_allocate(&scratch->arena, size);
    scratch->used += words;
    return scratch->room + scratch->used - words;
}

/* Like ALLOCATE, but the items are not zeroed. */
#define TAKE(scratch, array, count)                                                                \
    do {                                                                                           \
        (array) = take_scratch(scratch, (size_t)(count) * sizeof(typeof(*(array))));               \
        if (!(array))                                                                              \
            return FAIL_NO_MEMORY();                                                               \
    } while (0)

#define TAKE_ZEROED(scratch, array, count)                                                         \
    do {                                                                                           \
        TAKE(scratch, array, count);                                                               \
        memset(array, 0, (size_t)(count) * sizeof(typeof(*(array))));                              \
    } while (0)

#endif
