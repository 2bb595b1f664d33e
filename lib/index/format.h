/* The head of the tables. They are only a cache, so any of this may change (see stamp.cmake). */
#ifndef TOPOIDX_INDEX_FORMAT_H
#define TOPOIDX_INDEX_FORMAT_H

#include "machine/machine.h"

#define MOST_DENSE_OBJECTS 64U

/* How a partition lists the PUs of its objects. A span is a word of a bitmap of P#. */
enum shape {
    SHAPE_SINGLE, /* one PU each, so first_pu says it all */
    SHAPE_DENSE,  /* a span for every word, also the empty ones, so each is found at once */
    SHAPE_SPARSE  /* a span for every word that is not empty */
};

#define MOST_SCALE 3

/* A list with no links says that the mapping is too irregular for them. */
struct links_header {
    uint32_t count;
    int32_t scale; /* bits move 2^scale times as far apart */
};

struct partition_header {
    uint32_t count, span_count;
    uint32_t nests_in; /* a bit for each partition that gives all PUs of an object the same id */
    uint16_t shape;
    uint16_t
        level; /* whose column in the facts is its id_of_pu, or LEVEL_COUNT if it has its own */
    struct links_header to_pus, from_pus;
};

/* Each mask is of TOPOIDX_ON bits. */
struct tier_header {
    uint16_t partition;
    uint16_t levels; /* the levels that divide the PUs in this way */
    uint16_t inner;  /* the levels that cannot be shared unless these are, and these */
    uint16_t outer;  /* the levels that are shared if these are, and these */
    struct links_header siblings;
};

struct label_header {
    uint32_t slot_count; /* a power of two */
    uint32_t repeats;    /* whether two objects have the same P# */
};

struct index_header {
    uint64_t stamp; /* first, in every release */
    uint32_t partition_count, tier_count;
    uint16_t levels_everywhere;  /* those with one object, which holds every PU */
    uint16_t levels_of_every_pu; /* those at which no PU lacks an object */
    uint16_t even;
    uint8_t partition_of_column[COLUMN_COUNT];

    struct label_header labels[LABEL_COUNT];
    struct partition_header partitions[COLUMN_COUNT];
    struct tier_header tiers[LEVEL_COUNT];
};

/*
 * Takes some bits of one word to another word at once: keep `bits`, shift them `down`, change their
 * spacing by the list's scale, and rotate them `up`.
 */
struct link {
    uint64_t bits;
    uint32_t other_word;
    uint16_t down, up;
};

#endif
