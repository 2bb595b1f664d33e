/* The steps around a discovery. */
#ifndef TOPOIDX_OPEN_ASSEMBLE_H
#define TOPOIDX_OPEN_ASSEMBLE_H

#include "discover/discover.h"
#include "discover/system.h"
#include "open/options.h"

struct opening {
    struct arena arena;
    struct discovery discovery;
    const topoidx_options_t *options;
    const struct system *system; /* where the caller's cpuset is, or NULL to take the source's */
};

/* Returns the discovery to run next. */
struct discovery *tix_begin_open(struct opening *opening, const topoidx_options_t *options,
                                 topoidx_origin_t origin);

/* Makes the index if the discovery's result is not an error, and frees the rest either way. */
int tix_finish_open(struct opening *opening, int discovery_result, topoidx_t **out);

#endif
