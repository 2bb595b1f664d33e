/* How far a set of CPUs is from devices. */
#include <limits.h>
#include <stdlib.h>

#include "query/devices.h"

/* Where a set of CPUs is. Only home nodes count: HBM or CXL beside them brings no CPU nearer. */
struct position {
    const topoidx_set_t *pus;
    struct draft nodes;
    bool has_homeless; /* some of the PUs have no node */
};

struct distance {
    int least, greatest;
};

static void locate(const topoidx_t *t, const topoidx_set_t *pus, struct position *position)
{
    position->pus = pus;
    list_objects(t, TOPOIDX_HOME_NUMA, pus, ANY_SIZE, &position->nodes);
    position->has_homeless = false;
    if (!(t->levels_of_every_pu & TOPOIDX_ON_HOME_NUMA))
        FOR_EACH_ID (pu, pus, ANY_SIZE)
            position->has_homeless |= t->of_column[TOPOIDX_HOME_NUMA]->id_of_pu[pu] == NO_ID;
}

static void include(struct distance *distance, int value)
{
    distance->least = value < distance->least ? value : distance->least;
    distance->greatest = value > distance->greatest ? value : distance->greatest;
}

static void include_row(const topoidx_t *t, size_t from, const struct draft *nodes,
                        struct distance *distance)
{
    size_t count = t->of_column[TOPOIDX_NUMA]->head.count;
    for (size_t at = nodes->first; at < nodes->end; at++) {
        FOR_EACH_BIT (bit, nodes->words[at]) {
            size_t to = at * WORD_BITS + bit;
            include(distance, t->facts.distances ? t->facts.distances[from * count + to]
                                                 : assumed_distance(from, to));
        }
    }
}

static struct distance measure(const topoidx_t *t, const struct position *from,
                               const topoidx_set_t *place)
{
    struct position to;
    locate(t, place, &to);
    struct distance distance = {INT_MAX, 0};
    for (size_t at = from->nodes.first; at < from->nodes.end; at++)
        FOR_EACH_BIT (bit, from->nodes.words[at])
            include_row(t, at * WORD_BITS + bit, &to.nodes, &distance);
    /* No table covers PUs that have no node: they are near the device or they are not. */
    if (from->has_homeless || to.has_homeless || distance.least == INT_MAX) {
        if (topoidx_set_intersects(from->pus, place))
            include(&distance, LOCAL_DISTANCE);
        if (!topoidx_set_is_subset(from->pus, place))
            include(&distance, REMOTE_DISTANCE);
    }
    return distance;
}

static int locate_process(const topoidx_t *t, const topoidx_set_t *set, struct set_view *everywhere,
                          struct position *position)
{
    if (!set || !set->end)
        set = tix_set_view(everywhere, t->facts.online, t->word_count);
    TRY(check_pus(t, set));
    locate(t, set, position);
    return 0;
}

int topoidx_device_locality(const topoidx_t *t, int device, const topoidx_set_t *set)
{
    const struct device *found;
    struct set_view place;
    TRY(tix_get_device(t, device, &found));
    return topoidx_locality(t, set, view_place(t, found->place, &place));
}

int topoidx_device_distance(const topoidx_t *t, int device, const topoidx_set_t *set, int *least,
                            int *greatest)
{
    const struct device *found;
    TRY(tix_get_device(t, device, &found));
    if (!least || !greatest)
        return FAIL_NULL("least and greatest");
    struct set_view everywhere, place;
    struct position position;
    TRY(locate_process(t, set, &everywhere, &position));
    struct distance distance = measure(t, &position, view_place(t, found->place, &place));
    *least = distance.least;
    *greatest = distance.greatest;
    return 0;
}

/* Sorts by least distance, then greatest, then whether the set is on the device's own CPUs. */
static uint64_t remoteness(const topoidx_t *t, const struct position *position, size_t place)
{
    struct set_view view;
    const topoidx_set_t *cpus = view_place(t, place, &view);
    struct distance distance = measure(t, position, cpus);
    unsigned apart =
        !topoidx_set_is_subset(position->pus, cpus) + !topoidx_set_intersects(position->pus, cpus);
    return (uint64_t)distance.least << 18 | (uint64_t)distance.greatest << 2 | apart;
}

#define DEVICE_BITS   16
#define STACK_DEVICES 256

static int by_value(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* A key is a device's remoteness, then its number. */
static void sort_devices(const topoidx_t *t, unsigned kinds, const struct position *position,
                         uint64_t *keys)
{
    const struct devices *devices = &t->facts.devices;
    size_t count = 0, place = SIZE_MAX;
    uint64_t of_place = 0;
    for (size_t i = 0; i < devices->count; i++) {
        if (!(devices->list[i].kind & kinds))
            continue;
        if (devices->list[i].place != place)
            of_place = remoteness(t, position, place = devices->list[i].place);
        keys[count++] = of_place << DEVICE_BITS | i;
    }
    qsort(keys, count, sizeof *keys, by_value);
}

int topoidx_nearest_devices(const topoidx_t *t, unsigned kinds, const topoidx_set_t *set,
                            int *devices, int *ranks, size_t n)
{
    TRY(tix_check_devices(t));
    if (!kinds || (kinds & ~(unsigned)TOPOIDX_ANY_DEVICE))
        return FAIL(TOPOIDX_EINVAL, "0x%x is not a kind of device", kinds);
    if (!devices && n)
        return FAIL_NULL("devices");
    struct set_view everywhere;
    struct position position;
    TRY(locate_process(t, set, &everywhere, &position));
    size_t count = 0;
    for (size_t i = 0; i < t->facts.devices.count; i++)
        count += (t->facts.devices.list[i].kind & kinds) != 0;
    if (!devices)
        return (int)count;
    if (count > n)
        return FAIL(TOPOIDX_ENOSPACE, "there are %zu such devices, and room for %zu", count, n);

    uint64_t on_stack[STACK_DEVICES];
    uint64_t *keys = count <= STACK_DEVICES ? on_stack : malloc(count * sizeof *keys);
    if (!keys)
        return FAIL_NO_MEMORY();
    sort_devices(t, kinds, &position, keys);
    for (size_t i = 0; i < count; i++) {
        devices[i] = (uint16_t)keys[i];
        if (ranks)
            ranks[i] =
                i ? ranks[i - 1] + (keys[i] >> DEVICE_BITS != keys[i - 1] >> DEVICE_BITS) : 0;
    }
    if (keys != on_stack)
        free(keys);
    return (int)count;
}
