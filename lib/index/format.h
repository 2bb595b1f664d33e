/* The head of the tables. They are only a cache, so any of this may change (see stamp.cmake). */
#ifndef TOPOIDX_INDEX_FORMAT_H
#define TOPOIDX_INDEX_FORMAT_H

#include "machine/machine.h"

constexpr unsigned MOST_DENSE_OBJECTS = 64;

/* How a partition lists the PUs of its objects. A span is a word of a bitmap of P#. */
enum shape : uint16_t {
    SHAPE_SINGLE, /* one PU each, so first_pu says it all */
    SHAPE_DENSE,  /* a span for every word, also the empty ones, so each is found at once */
    SHAPE_SPARSE  /* a span for every word that is not empty */
};

constexpr unsigned MOST_SCALE = 3;

/* A list with no links says that the P# are too irregular for them. */
struct links_header {
    uint32_t count;
    uint32_t scale; /* bits move 2^scale times as far apart */
};

struct partition_header {
    uint32_t count, span_count;
    uint32_t nests_in; /* a bit for each partition that gives all PUs of an object the same id */
    enum shape shape;
    /* The level whose column in the facts is its id_of_pu, or LEVEL_COUNT if it has its own. */
    uint16_t level;
    struct links_header from_pus;
};

/*
 * A tier is one way to divide the PUs. Where each core has its own L1 and L2, and four cores share
 * an L3, the cores' tier has these masks of TOPOIDX_ON bits:
 *
 *     levels   core L1 L2                  one test answers for all three
 *     inner    core L1 L2, PU              sets that share no core share none of these
 *     outer    core L1 L2, L3 socket ...   a set within one core is within one of each of these
 */
struct tier_header {
    uint16_t partition;
    uint16_t levels, inner, outer;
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
    uint16_t even, even_domains;
    uint8_t partition_of_column[COLUMN_COUNT];

    struct label_header labels[LABEL_COUNT];
    struct partition_header partitions[COLUMN_COUNT];
    struct tier_header tiers[LEVEL_COUNT];
};

/*
 * Takes some bits of one word to another word at once: keep `bits`, shift them `down`, widen their
 * spacing by the list's scale, and rotate them `up`. If P#32-63 are L#64, 66 ... 126, that is the
 * upper half, down by 32, at a scale of 1, to word 1.
 */
struct link {
    uint64_t bits;
    uint32_t other_word;
    uint16_t down, up;
};

#endif
