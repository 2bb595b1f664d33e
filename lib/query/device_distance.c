#include "query/device_distance.h"

#include <limits.h>

static inline void locate(const topoidx_t *t, const topoidx_set_t *pus, struct position *position)
{
    position->pus = pus;
    position->has_homeless = false;
    position->home =
        pus->end ? holder_of(t, t->of_column[TOPOIDX_HOME_NUMA], pus, set_first(pus)) : NO_ID;
    if (position->home != NO_ID) {
        draft_init(&position->nodes);
        draft_add(&position->nodes, position->home);
        return;
    }
    objects_of_set(t, TOPOIDX_HOME_NUMA, pus, &position->nodes);
    if (!(t->levels_of_every_pu & TOPOIDX_ON_HOME_NUMA))
        FOR_EACH_ID (pu, pus)
            position->has_homeless |= t->facts.id_of_pu[TOPOIDX_HOME_NUMA][pu] == NO_ID;
}

int tix_locate_process(const topoidx_t *t, const topoidx_set_t *set, struct position *position)
{
    if (!set || !set->end)
        set = tix_set_view(&position->view, t->facts.online, t->facts.word_count);
    TRY(check_pus(t, set));
    locate(t, set, position);
    return 0;
}

void tix_locate_device(const topoidx_t *t, size_t device, struct position *position)
{
    locate(t, view_device(t, device, &position->view), position);
}

static void include(struct distance *distance, int value)
{
    distance->least = value < distance->least ? value : distance->least;
    distance->greatest = value > distance->greatest ? value : distance->greatest;
}

static void include_node(const topoidx_t *t, const struct draft *from, size_t to,
                         struct distance *distance)
{
    for (size_t at = from->first; at < from->end; at++)
        FOR_EACH_BIT (bit, from->words[at])
            include(distance, node_distance(&t->facts, at * WORD_BITS + bit, to));
}

/* For a device that is not near just one node. Returns whether some of its PUs have none. */
[[gnu::cold]] static bool include_all_nodes(const topoidx_t *t, const struct draft *from,
                                            size_t device, struct distance *distance)
{
    struct position to;
    tix_locate_device(t, device, &to);
    for (size_t at = to.nodes.first; at < to.nodes.end; at++)
        FOR_EACH_BIT (bit, to.nodes.words[at])
            include_node(t, from, at * WORD_BITS + bit, distance);
    return to.has_homeless;
}

struct distance tix_measure(const topoidx_t *t, const struct position *from, size_t device)
{
    struct distance distance = {.least = INT_MAX};
    const uint64_t *local = pus_of_device(t, device);
    FOR_EACH_WORD (at, from->pus) {
        distance.inside |= (from->pus->words[at] & local[at]) != 0;
        distance.outside |= (from->pus->words[at] & ~local[at]) != 0;
    }
    const struct device_traits *traits = t->facts.devices.traits;
    bool has_homeless = from->has_homeless;
    if (traits && traits[device].home != NO_ID)
        include_node(t, &from->nodes, traits[device].home, &distance);
    else
        has_homeless |= include_all_nodes(t, &from->nodes, device, &distance);
    /* No table covers PUs that have no node: they are near the device or they are not. */
    if (has_homeless || distance.least == INT_MAX) {
        if (distance.inside)
            include(&distance, LOCAL_DISTANCE);
        if (distance.outside)
            include(&distance, REMOTE_DISTANCE);
    }
    return distance;
}

int topoidx_device_locality(const topoidx_t *t, int device, const topoidx_set_t *set)
{
    struct set_view local;
    TRY(check_device(t, device));
    return topoidx_locality(t, set, view_device(t, (size_t)device, &local));
}

int topoidx_device_distance(const topoidx_t *t, int device, const topoidx_set_t *set, int *least,
                            int *greatest)
{
    TRY(check_device(t, device));
    if (!least || !greatest)
        return FAIL_NULL("least and greatest");
    if (t->facts.told.distances == NOT_IN_HWLOC)
        return tix_refuse_untold(NOT_IN_HWLOC, "node distances");
    struct position position;
    TRY(tix_locate_process(t, set, &position));
    struct distance distance = measure(t, &position, (size_t)device);
    if (distance.greatest == UNKNOWN_DISTANCE)
        return FAIL(TOPOIDX_ENOTFOUND, "the firmware's table has no distance from these CPUs to %s",
                    tix_address_of(t, (size_t)device).text);
    *least = distance.least;
    *greatest = distance.greatest;
    return 0;
}
