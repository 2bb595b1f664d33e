/* A machine with every numbering worked out, in plain arrays. The index is built from this. */
#ifndef TOPOIDX_MACHINE_MACHINE_H
#define TOPOIDX_MACHINE_MACHINE_H

#include "base/bits.h"
#include "machine/tree.h"

#define NO_ID            0xffffU
#define LEVEL_COUNT      (TOPOIDX_BOARD + 1)
#define TREE_LEVEL_COUNT (TOPOIDX_SOCKET + 1) /* PU to socket */

#define LOCAL_DISTANCE  10 /* Linux's figures where the firmware has no table */
#define REMOTE_DISTANCE 20

static inline uint16_t assumed_distance(size_t from, size_t to)
{
    return from == to ? LOCAL_DISTANCE : REMOTE_DISTANCE;
}

/* A column gives each PU an id. The logical levels come first, under their own numbers. */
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

struct column {
    const uint16_t *id_of_pu; /* by P#; NO_ID where there is no such PU, or it has no id */
    size_t count;
};

/* The levels whose P# is only a label on a logical id: it may be absent, repeated or huge. */
enum {
    LABEL_CORE,
    LABEL_SOCKET,
    LABEL_NUMA,
    LABEL_COUNT
};

static inline topoidx_level_t level_of_label(int label)
{
    return label == LABEL_CORE     ? TOPOIDX_CORE
           : label == LABEL_SOCKET ? TOPOIDX_SOCKET
                                   : TOPOIDX_NUMA;
}

/* The options that shape an index, and stay with its snapshot. */
struct settings {
    uint32_t threads_per_core;
    uint8_t socket_as, allow_ecores, devices, unused;
};

struct machine {
    struct settings settings;
    size_t word_count, missing_word_count;
    const uint64_t *online, *allowed, *missing;

    /* TOPOIDX_NUMA's column holds the nearest node, and wider_node leads on to the others. */
    struct column columns[COLUMN_COUNT];
    const uint16_t *wider_node;
    const int32_t *os_index[LABEL_COUNT];
    uint8_t levels_by_depth[TREE_LEVEL_COUNT]; /* the outermost first */
    bool even;

    struct devices devices; /* each one's `place` is a row of `places` */
    size_t place_count;
    const uint64_t *places;    /* bitmaps of P# */
    const uint16_t *distances; /* by logical node, or NULL */
};

static inline size_t pu_slots(const struct machine *machine)
{
    return machine->word_count * WORD_BITS;
}

/* The order of the PUs, which the steps below share. */
struct pu_order {
    size_t count;
    uint16_t *os_index; /* by logical id */
    uint32_t *object;   /* by P# */
};

/* Works out all but the visible ids. machine->settings is set beforehand. */
int tix_machine_from_tree(struct arena *arena, const struct tree *tree, struct machine *machine);

/* Works out the visible ids, from machine->allowed. */
int tix_number_visible(struct arena *arena, struct machine *machine);

/* The steps of tix_machine_from_tree, in their order. */
int tix_number_logical(struct arena *arena, const struct tree *tree, const struct pu_order *pus,
                       struct machine *machine);
int tix_number_nodes(struct arena *arena, const struct tree *tree, const struct pu_order *pus,
                     const uint32_t *nodes, size_t node_count, struct machine *machine);
int tix_number_abstract(struct arena *arena, const struct tree *tree, const struct pu_order *pus,
                        struct machine *machine);
int tix_place_devices(struct arena *arena, const struct tree *tree, struct machine *machine);

/* A column of NO_ID, or NULL. */
uint16_t *tix_new_column(struct arena *arena, const struct machine *machine);

/*
 * Fills a column: ids count up as new keys appear along `pus`. `key_of_pu` is by P#, with keys
 * below `key_count`; a PU whose key is NO_KEY gets no id.
 */
#define NO_KEY UINT32_MAX
int tix_number_by_key(struct arena *arena, const uint16_t *pus, size_t count,
                      const uint32_t *key_of_pu, size_t key_count, struct machine *machine,
                      int column);

/* The same, with the ids of another column as the keys. */
int tix_renumber(struct arena *arena, const uint16_t *pus, size_t count, int from_column,
                 struct machine *machine, int column);

#endif
