/* Opening a snapshot. */
#ifndef TOPOIDX_OPEN_SNAPSHOT_H
#define TOPOIDX_OPEN_SNAPSHOT_H

#include "open/options.h"

bool tix_is_snapshot(const void *data, size_t size);

/* Takes over a block from malloc, also when it fails. */
int tix_open_snapshot(topoidx_t **out, void *block, size_t size, const topoidx_options_t *options);

#endif
