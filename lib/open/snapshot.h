/* Opening a snapshot. */
#ifndef TOPOIDX_OPEN_SNAPSHOT_H
#define TOPOIDX_OPEN_SNAPSHOT_H

#include "open/options.h"
#include "snapshot/snapshot.h"

/* A snapshot that has been read and checked. The caller may change `facts` before the index is
 * made. */
struct stored {
    void *block; /* from malloc; NULL once an index has taken it over */
    struct arena arena;
    struct facts facts, saved;
    struct cache cache;
};

/* Takes over the block, also when it fails. Either way the caller ends with tix_release_stored. */
int tix_read_stored(struct stored *stored, void *block, size_t size);
int tix_index_stored(struct stored *stored, const topoidx_options_t *options, topoidx_t **out);
void tix_release_stored(struct stored *stored);

#endif
