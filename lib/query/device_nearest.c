/* Devices in the order of their distance from a set of CPUs, or from another device. */
#include <stdlib.h>

#include "query/device_distance.h"

/* A key sorts as a number, so the fields that matter most lie highest. Below all is the device. */
enum {
    APART_AT = 16, /* 0 if the CPUs are all the device's own, 1 if some are, else 2 */
    BESIDE_FABRIC_AT = APART_AT + 2,
    SET_ASIDE_AT = BESIDE_FABRIC_AT + 1,
    GREATEST_AT = SET_ASIDE_AT + 1,
    LEAST_AT = GREATEST_AT + 16,
    PATH_AT = LEAST_AT + 16
};

static constexpr size_t FROM_CPUS = SIZE_MAX;
static constexpr size_t KEYS_ON_STACK = 256;

struct search {
    size_t count;
    uint64_t *keys;
    uint64_t on_stack[KEYS_ON_STACK];
    struct position position;
};

static void end_search(struct search *search)
{
    if (search->keys != search->on_stack)
        free(search->keys);
}

static int check_kinds(const topoidx_t *t, unsigned kinds)
{
    TRY(check_devices(t));
    if (!kinds || (kinds & ~(unsigned)(TOPOIDX_ANY_DEVICE | TOPOIDX_FABRIC)))
        return FAIL(TOPOIDX_EINVAL, "0x%x is not a kind of device", kinds);
    if (t->facts.told.distances == NOT_IN_HWLOC)
        return tix_refuse_untold(NOT_IN_HWLOC, "node distances");
    return kinds & TOPOIDX_FABRIC ? check_traits(t, "fabric cards") : 0;
}

static uint64_t key_of_distance(struct distance distance)
{
    return (uint64_t)distance.least << LEAST_AT | (uint64_t)distance.greatest << GREATEST_AT |
           (uint64_t)(distance.outside + !distance.inside) << APART_AT;
}

/* A path that is unknown ranks after those within a node, and before those known to leave it. */
static uint64_t key_of_path(int path)
{
    return (uint64_t)(path < 0 ? TOPOIDX_PATH_SYSTEM : path + (path == TOPOIDX_PATH_SYSTEM))
           << PATH_AT;
}

/* Gives keys in address order. `origin` is a device or FROM_CPUS. end_search follows success. */
static int find_keys(struct search *search, const topoidx_t *t, unsigned kinds, size_t origin)
{
    const struct devices *devices = &t->facts.devices;
    uint64_t *keys = search->keys =
        devices->count <= KEYS_ON_STACK ? search->on_stack : malloc(devices->count * sizeof *keys);
    if (!keys)
        return FAIL_NO_MEMORY();
    size_t count = 0, place = SIZE_MAX;
    uint64_t of_place = 0;
    for (size_t i = 0; i < devices->count; i++) {
        unsigned flags = devices->traits ? devices->traits[i].flags : 0;
        unsigned kind = devices->list[i].kind | (flags & DEVICE_FABRIC ? TOPOIDX_FABRIC : 0);
        if (!(kind & kinds) || i == origin)
            continue;
        if (devices->list[i].place != place) {
            place = devices->list[i].place;
            of_place = key_of_distance(measure(t, &search->position, i));
        }
        keys[count++] = (uint64_t)((flags & DEVICE_SET_ASIDE) != 0) << SET_ASIDE_AT |
                        (origin == FROM_CPUS ? 0 : key_of_path(tix_path_between(t, origin, i))) |
                        (uint64_t)((flags & DEVICE_BESIDE_FABRIC) != 0) << BESIDE_FABRIC_AT |
                        of_place | i;
    }
    search->count = count;
    return 0;
}

static bool is_tie(uint64_t a, uint64_t b)
{
    return a >> APART_AT == b >> APART_AT;
}

/* On a machine's dozen devices, qsort alone takes longer than all the rest of the query. */
static void sort_keys(uint64_t *keys, size_t count)
{
    if (count > KEYS_ON_STACK) {
        qsort(keys, count, sizeof *keys, compare_words);
        return;
    }
    for (size_t i = 1, at; i < count; i++) {
        uint64_t key = keys[i];
        for (at = i; at && keys[at - 1] > key; at--)
            keys[at] = keys[at - 1];
        keys[at] = key;
    }
}

static int list_in_order(const struct search *search, int *devices, int *ranks, size_t n)
{
    size_t count = search->count;
    if (!devices)
        return n ? FAIL(TOPOIDX_EINVAL, "devices must not be NULL, unless n is 0") : (int)count;
    if (count > n)
        return FAIL(TOPOIDX_ENOSPACE, "there are %zu such devices, and room for %zu", count, n);
    sort_keys(search->keys, count);
    for (size_t i = 0; i < count; i++) {
        devices[i] = (uint16_t)search->keys[i];
        if (ranks)
            ranks[i] = i ? ranks[i - 1] + !is_tie(search->keys[i], search->keys[i - 1]) : 0;
    }
    return (int)count;
}

int topoidx_nearest_devices(const topoidx_t *t, unsigned kinds, const topoidx_set_t *set,
                            int *devices, int *ranks, size_t n)
{
    struct search search;
    TRY(check_kinds(t, kinds));
    TRY(tix_locate_process(t, set, &search.position));
    TRY(find_keys(&search, t, kinds, FROM_CPUS));
    int result = list_in_order(&search, devices, ranks, n);
    end_search(&search);
    return result;
}

int topoidx_devices_near_device(const topoidx_t *t, unsigned kinds, int device, int *devices,
                                int *ranks, size_t n)
{
    struct search search;
    TRY(check_kinds(t, kinds));
    TRY(check_device(t, device));
    TRY(check_traits(t, "paths between devices"));
    tix_locate_device(t, (size_t)device, &search.position);
    TRY(find_keys(&search, t, kinds, (size_t)device));
    int result = list_in_order(&search, devices, ranks, n);
    end_search(&search);
    return result;
}

/* Of the keys of usable devices, moves those that tie for nearest to the front, and returns how
 * many. */
static size_t keep_nearest(uint64_t *keys, size_t count)
{
    size_t ties = 0;
    for (size_t i = 0; i < count; i++) {
        if (keys[i] >> SET_ASIDE_AT & 1)
            continue;
        if (ties && keys[i] >> APART_AT < keys[0] >> APART_AT)
            ties = 0;
        if (!ties || is_tie(keys[i], keys[0]))
            keys[ties++] = keys[i];
    }
    return ties;
}

int topoidx_nearest_device(const topoidx_t *t, unsigned kinds, const topoidx_set_t *set,
                           unsigned turn)
{
    struct search search;
    TRY(check_kinds(t, kinds));
    if (kinds & TOPOIDX_NIC) /* the one answer might be the management port */
        TRY(check_traits(t, "fabric cards"));
    TRY(tix_locate_process(t, set, &search.position));
    TRY(find_keys(&search, t, kinds, FROM_CPUS));
    unsigned ties = (unsigned)keep_nearest(search.keys, search.count);
    int device = ties ? (uint16_t)search.keys[turn % ties] : -1;
    end_search(&search);
    if (device >= 0)
        return device;
    const char *name = kinds == TOPOIDX_GPU           ? "GPU"
                       : kinds == TOPOIDX_ACCELERATOR ? "accelerator"
                       : kinds == TOPOIDX_NIC         ? "network card"
                       : kinds == TOPOIDX_FABRIC      ? "fabric card"
                                                      : "device of these kinds";
    return FAIL(TOPOIDX_ENOTFOUND, "this machine has no %s%s", name,
                search.count ? " that a job can use" : "");
}
