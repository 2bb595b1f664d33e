/*
 * All that is known of a machine, in plain arrays. Options choose among these facts and change
 * none, so a snapshot stores them: each has a row in snapshot/sections.c.
 */
#ifndef TOPOIDX_MACHINE_FACTS_H
#define TOPOIDX_MACHINE_FACTS_H

#include <topoidx.h>

#include "base/bits.h"
#include "machine/device.h"
#include "machine/slurm.h"

#define NO_ID            0xffffU
#define NO_OS_INDEX      (-1)
#define LEVEL_COUNT      (TOPOIDX_BOARD + 1)
#define TREE_LEVEL_COUNT (TOPOIDX_SOCKET + 1) /* PU to socket */

#define LOCAL_DISTANCE  10 /* Linux's figures where the firmware has no table */
#define REMOTE_DISTANCE 20

constexpr uint16_t UNKNOWN_DISTANCE = UINT16_MAX; /* for a node that the table leaves out */

/* Their tables grow with the square of the machine. Linux allows 1024 nodes. */
constexpr size_t MOST_NODES_IN_TABLE = 4096;
constexpr size_t MOST_KINDS = 1024;

static inline uint16_t assumed_distance(size_t from, size_t to)
{
    return from == to ? LOCAL_DISTANCE : REMOTE_DISTANCE;
}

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

/* The options that shape abstract ids. */
struct settings {
    uint32_t threads_per_core;
    uint16_t socket_as, allow_ecores;
};

/* How much the source tells of the order in which the scheduler takes PUs. */
enum schedule_state : uint32_t {
    SCHEDULE_KNOWN,
    SCHEDULE_ECORES_UNKNOWN, /* so there are abstract ids only if efficiency cores are allowed */
    SCHEDULE_OF_SETTINGS     /* format 1 kept only the PUs and the order of its own options */
};

/* Whether a fact is known, and if not, why. */
enum told : uint8_t {
    NOT_IN_SNAPSHOT,
    TOLD,
    NOT_IN_SOURCE,
    NOT_IN_HWLOC
};

/* What is compared before a snapshot stands in for discovery (system/fingerprint.h). */
enum aspect {
    ASPECT_BOOT,
    ASPECT_SOFTWARE,
    ASPECT_VARIABLES,
    ASPECT_CPUS,
    ASPECT_NODES,
    ASPECT_PCI,
    ASPECT_GPUS,
    ASPECT_NETWORK,
    ASPECT_COUNT
};

#define FIRST_DEVICE_ASPECT ASPECT_PCI

struct facts {
    uint64_t fingerprint[ASPECT_COUNT]; /* zero unless the machine was discovered where it runs */

    /* In force now, and so the defaults of whoever opens the snapshot. */
    struct settings settings;
    const uint64_t *allowed, *allowed_nodes; /* format 1 lacks the nodes */
    uint32_t allowed_node_word_count;

    uint32_t word_count, missing_word_count; /* of bitmaps of P# */
    const uint64_t *online, *missing;

    /* Logical ids by P#, or NO_ID. For NUMA it is the nearest node; wider_node leads to the rest.
     */
    uint32_t slot_count; /* word_count * WORD_BITS */
    const uint16_t *id_of_pu[LEVEL_COUNT];
    uint32_t counts[LEVEL_COUNT];
    const uint16_t *wider_node;
    const int32_t *os_index[LABEL_COUNT];
    uint8_t levels_by_depth[TREE_LEVEL_COUNT]; /* the outermost first */

    /* P# in Slurm's order: all, and on Intel's hybrid CPUs also the performance cores' alone. */
    enum schedule_state schedule_state;
    const uint16_t *schedule, *performance_schedule;
    uint32_t schedule_count, performance_count;
    struct slurm_view slurm;

    struct devices
        devices; /* `list` is NULL without them; each one's `place` is a row of `places` */
    const uint64_t *places; /* bitmaps of P# */
    uint32_t place_word_count;

    struct {
        enum told memory, distances, kinds;
    } told;
    const uint64_t *memory;    /* bytes, by logical node */
    const uint16_t *distances; /* by logical node; NULL without a firmware table */
    const uint64_t *kinds;     /* a bitmap of P# for each kind of CPU; NULL if all are of one */
    uint32_t distance_count, kind_word_count;
};

/* Between logical nodes. UNKNOWN_DISTANCE sorts after every other. */
static inline uint16_t node_distance(const struct facts *facts, size_t from, size_t to)
{
    return facts->distances ? facts->distances[from * facts->counts[TOPOIDX_NUMA] + to]
                            : assumed_distance(from, to);
}

static inline bool knows_abstract_ids(const struct facts *facts)
{
    return facts->schedule_state != SCHEDULE_ECORES_UNKNOWN || facts->settings.allow_ecores;
}

#endif
