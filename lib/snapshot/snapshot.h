/* Facts to bytes, and back. Facts that were read point into the snapshot. */
#ifndef TOPOIDX_SNAPSHOT_SNAPSHOT_H
#define TOPOIDX_SNAPSHOT_SNAPSHOT_H

#include "base/arena.h"
#include "machine/facts.h"
#include "snapshot/envelope.h"

/* The index's tables, which a snapshot carries beside the facts and does not look into. */
struct cache {
    const void *data;
    size_t size;
};

/*
 * Writes all of format 2 but the envelope, and returns its size; with a NULL `block` only that.
 * The cache is the last section. If it has no data, its room is left as it is.
 */
uint64_t tix_write_sections(const struct facts *facts, struct cache cache, void *block);

/* For a snapshot whose envelope has been checked. The cache's size is 0 if it has none. */
int tix_read_sections(const void *block, size_t size, struct facts *facts, struct cache *cache);
int tix_read_format_1(struct arena *arena, const void *block, size_t size, struct facts *facts);

/* Makes the facts those of an open without the devices option. */
void tix_forget_devices(struct facts *facts);

/* Checks what queries follow. */
int tix_check_facts(const struct facts *facts);

/* After that, checks what only the building of tables follows. */
int tix_check_numbering(const struct facts *facts);

#endif
