/* A machine with every numbering worked out for one choice of options. */
#ifndef TOPOIDX_MACHINE_MACHINE_H
#define TOPOIDX_MACHINE_MACHINE_H

#include "machine/column.h"

/* The logical levels come first, under their own numbers. */
enum {
    COLUMN_PHYSICAL_PU = LEVEL_COUNT,
    COLUMN_ABSTRACT_PU,
    COLUMN_ABSTRACT_CORE,
    COLUMN_ABSTRACT_SOCKET,
    COLUMN_ABSTRACT_BOARD,
    COLUMN_VISIBLE_PU,
    COLUMN_VISIBLE_CORE,
    COLUMN_WIDEST_NUMA, /* nodes nest, so PUs share some node just when they share their widest */
    COLUMN_COUNT
};

struct machine {
    const struct facts *facts;
    struct column columns[COLUMN_COUNT];
    bool even;
};

int tix_number_machine(struct arena *arena, const struct facts *facts, struct machine *machine);

/* A step of tix_number_machine. */
int tix_number_abstract(struct arena *arena, struct machine *machine);

#endif
