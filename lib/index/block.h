/* Where each table lies in the block. The counts in the header decide that; no offset is stored. */
#ifndef TOPOIDX_INDEX_BLOCK_H
#define TOPOIDX_INDEX_BLOCK_H

#include "index/index.h"

/* Returns the size of the block. The header's counts must have passed tix_check_header. */
uint64_t tix_block_size(const struct index_header *header);

/* Copies tables into the block that starts with this header. */
void tix_block_fill(struct index_header *header, struct tables *tables);

/* Points tables into a block, and returns the size that it should have. */
uint64_t tix_block_attach(struct index_header *header, struct tables *tables);

/* Changes whenever any one word of the block does. The size is a multiple of TABLE_ALIGNMENT. */
uint64_t tix_block_checksum(const struct index_header *header);

/* Between them, these check every count, offset and id that a query follows. */
int tix_check_header(const struct index_header *header, size_t size);
int tix_check_tables(const struct index_header *header, const struct tables *tables);

#endif
