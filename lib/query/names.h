/* Spaces as callers give them, and objects as messages name them. */
#ifndef TOPOIDX_QUERY_NAMES_H
#define TOPOIDX_QUERY_NAMES_H

#include "index/space.h"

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
