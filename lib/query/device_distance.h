/* How far a set of CPUs is from a device. */
#ifndef TOPOIDX_QUERY_DEVICE_DISTANCE_H
#define TOPOIDX_QUERY_DEVICE_DISTANCE_H

#include "query/devices.h"

/* Where a set of CPUs is. Only home nodes count: HBM or CXL beside them brings no CPU nearer. */
struct position {
    const topoidx_set_t *pus;
    size_t home;       /* the one node of all the PUs, or NO_ID */
    bool has_homeless; /* some of the PUs have no node */
    struct set_view view;
    struct draft nodes;
};

struct distance {
    int least, greatest;
    bool inside, outside; /* whether the set has PUs of the device's own, and others */
};

/* An unbound process may run anywhere. */
int tix_locate_process(const topoidx_t *t, const topoidx_set_t *set, struct position *position);
void tix_locate_device(const topoidx_t *t, size_t device, struct position *position);

struct distance tix_measure(const topoidx_t *t, const struct position *from, size_t device);

/* Most devices lie on another node than the CPUs. Knowing that halves the time of a search. */
static inline struct distance measure(const topoidx_t *t, const struct position *from,
                                      size_t device)
{
    size_t home = t->facts.devices.traits ? t->facts.devices.traits[device].home : NO_ID;
    if (from->home == NO_ID || home == NO_ID || home == from->home)
        return tix_measure(t, from, device);
    int distance = node_distance(&t->facts, from->home, home);
    return (struct distance){distance, distance, .outside = true};
}

#endif
