/* The steps that make an index's tables, in an arena, before they are packed into the block. */
#ifndef TOPOIDX_INDEX_BUILD_H
#define TOPOIDX_INDEX_BUILD_H

#include "index/index.h"

struct builder {
    struct arena *arena;
    const struct machine *machine;
    struct index_header header;
    struct tables tables;
};

int tix_build_partitions(struct builder *builder);
void tix_build_tiers(struct builder *builder);
int tix_build_links(struct builder *builder);

#endif
