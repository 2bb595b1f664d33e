/* Sharing out ranks as evenly as some bounds allow. */
#ifndef TOPOIDX_PLACE_QUOTA_H
#define TOPOIDX_PLACE_QUOTA_H

#include "place/groups.h"

struct quota {
    uint32_t least, most, ranks;
};

/*
 * Sets each quota's ranks, with any odd ones going to the first. Here and below, `total` must lie
 * between the sums of the bounds. Returns the most that one of them got.
 */
uint32_t tix_share_out(struct quota *quotas, size_t count, uint32_t total);

/* The same for a quota a group: evenly among the sockets, and then within each. */
int tix_share_by_socket(struct scratch *scratch, const struct groups *groups, struct quota *quotas,
                        uint32_t total);

#endif
