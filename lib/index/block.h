/* Where each table lies in the cache. The counts in the header decide that; no offset is stored. */
#ifndef TOPOIDX_INDEX_BLOCK_H
#define TOPOIDX_INDEX_BLOCK_H

#include "index/index.h"

/* Tells the code that wrote some tables from any other. */
extern const uint64_t tix_stamp;

uint64_t tix_tables_size(const struct index_header *header, const struct facts *facts);

/* Copies the header and the tables into zeroed room of that size. */
void tix_tables_fill(const struct index_header *header, const struct facts *facts,
                     struct tables *tables, void *cache);

/* Points tables into a cache whose header has been checked, and returns the size it should have. */
uint64_t tix_tables_attach(struct cache cache, const struct facts *facts, struct tables *tables);

/* Between them, these check every count, offset and id of the tables that a query follows. */
int tix_check_header(const struct index_header *header, const struct facts *facts);
int tix_check_tables(const struct index_header *header, const struct facts *facts,
                     const struct tables *tables);

#endif
