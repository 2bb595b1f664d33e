/* Cores gathered into domains, sockets or nodes. */
#ifndef TOPOIDX_PLACE_GROUPS_H
#define TOPOIDX_PLACE_GROUPS_H

#include "place/cores.h"

/* Masks over a stretch's socket, node and own number, 16 bits each: what is kept decides the group.
 */
enum grouping : uint64_t {
    BY_MACHINE = 0,
    BY_NODE = 0xffff'0000,
    BY_SOCKET = 0xffff'0000'0000,
    BY_DOMAIN = BY_SOCKET | BY_NODE,
    BY_STRETCH = BY_DOMAIN | 0xffff
};

struct group {
    uint64_t key;
    uint32_t cores;
};

/* Groups are in the order of their keys, so those of one socket lie together. */
struct groups {
    size_t count;
    struct group *list;
    uint16_t *of_stretch;
    bool in_logical_order; /* each is one run of cores, after the one before it */
};

int tix_group_cores(struct scratch *scratch, const struct cores *cores, enum grouping grouping,
                    struct groups *groups);

#endif
