/* Which spaces exist, and where each one's ids are kept. */
#ifndef TOPOIDX_INDEX_SPACE_H
#define TOPOIDX_INDEX_SPACE_H

#include "machine/machine.h"

constexpr int LEVEL_MASK = 0xf;
constexpr unsigned SPACE_END = 2 * TOPOIDX_VISIBLE; /* a power of two, to test two spaces at once */
constexpr topoidx_space_t PHYSICAL_PU = TOPOIDX_PHYSICAL | TOPOIDX_PU;
constexpr int NO_LABEL = -1;

struct space {
    uint8_t value; /* 0 where there is no such space */
    uint8_t column;
    int8_t label; /* for P# that stand for the ids of a logical column */
};

/* By value. */
[[gnu::visibility("hidden")]] extern const struct space tix_spaces[SPACE_END];

[[gnu::visibility("hidden")]] extern const uint8_t tix_space_of_column[COLUMN_WIDEST_NUMA];

#endif
