/* Which spaces exist, and where each one's ids are kept. */
#ifndef TOPOIDX_INDEX_SPACE_H
#define TOPOIDX_INDEX_SPACE_H

#include "machine/machine.h"

#define LEVEL_MASK  0xf
#define SPACE_END   (TOPOIDX_VISIBLE + LEVEL_MASK + 1)
#define PHYSICAL_PU (TOPOIDX_PHYSICAL | TOPOIDX_PU)
#define NO_LABEL    (-1)

struct space {
    uint8_t value; /* 0 where there is no such space */
    uint8_t column;
    int8_t label; /* for P# that stand for the ids of a logical column */
};

/* By value. */
extern const struct space tix_spaces[SPACE_END] __attribute__((visibility("hidden")));

extern const uint8_t tix_space_of_column[COLUMN_WIDEST_NUMA] __attribute__((visibility("hidden")));

COLD void tix_blame_space(topoidx_space_t value);

static inline int find_space(topoidx_space_t value, const struct space **space)
{
    if (UNLIKELY((unsigned)value >= SPACE_END || !tix_spaces[value].value)) {
        tix_blame_space(value);
        return TOPOIDX_EINVAL;
    }
    *space = &tix_spaces[value];
    return 0;
}

struct object_name {
    char text[48];
};

/* For messages: "abstract core", or with an id of 0 or more, "abstract core 3" and "PU P#3". */
const char *tix_name_object(struct object_name *name, const struct space *space, int id);

#endif
