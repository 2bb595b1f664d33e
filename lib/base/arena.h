/* Memory for the work of one open, freed all at once. */
#ifndef TOPOIDX_BASE_ARENA_H
#define TOPOIDX_BASE_ARENA_H

#include <stddef.h>

#include "base/error.h"

struct arena {
    struct arena_chunk *chunks;
};

/* Zeroed memory, or NULL. */
[[nodiscard]] void *tix_arena_allocate(struct arena *arena, size_t size);
void tix_arena_free(struct arena *arena);

/* Points `array` at `count` zeroed items, or returns from the caller with TOPOIDX_ENOMEM. */
#define ALLOCATE(arena, array, count)                                                              \
    do {                                                                                           \
        (array) = tix_arena_allocate(arena, (size_t)(count) * sizeof(typeof(*(array))));           \
        if (!(array))                                                                              \
            return FAIL_NO_MEMORY();                                                               \
    } while (0)

#endif
