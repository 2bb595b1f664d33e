#include "job/packing.h"

#include <stdlib.h>

/* This is bin packing. Equal sizes never turn back, and real mixtures do so a few times. */
static constexpr int MOST_TURNS_BACK = 10000;

struct packing {
    const int *sizes; /* from the largest */
    size_t count;
    int *room;
    size_t nodes;
    int turns_left;
};

static int compare_descending(const void *a, const void *b)
{
    return *(const int *)b - *(const int *)a;
}

static bool is_hopeless(const struct packing *packing, size_t next, long wanted)
{
    int size = packing->sizes[next], smallest = packing->sizes[packing->count - 1];
    long usable = 0;
    size_t places = 0;
    for (size_t node = 0; node < packing->nodes; node++) {
        usable += packing->room[node] >= smallest ? packing->room[node] : 0;
        places += (size_t)(packing->room[node] / size);
    }
    return usable < wanted ||
           (next + places < packing->count && packing->sizes[next + places] == size);
}

/* The node with the least room of at least `least`, or NULL. */
static int *tightest(const struct packing *packing, int least)
{
    int *best = nullptr;
    for (int *room = packing->room; room < packing->room + packing->nodes; room++)
        if (*room >= least && (!best || *room < *best))
            best = room;
    return best;
}

static bool pack_from(struct packing *packing, size_t next, long wanted)
{
    if (is_hopeless(packing, next, wanted))
        return false;
    int size = packing->sizes[next];
    if (size == packing->sizes[packing->count - 1])
        return true;
    for (int *room = tightest(packing, size); room; room = tightest(packing, *room + 1)) {
        *room -= size;
        if (pack_from(packing, next + 1, wanted - size))
            return true;
        *room += size;
        if (--packing->turns_left < 0)
            break;
    }
    return false;
}

bool would_fit(int *sizes, size_t count, int *room, size_t nodes)
{
    qsort(sizes, count, sizeof *sizes, compare_descending);
    long wanted = 0;
    for (size_t i = 0; i < count; i++)
        wanted += sizes[i];
    return pack_from(&(struct packing){sizes, count, room, nodes, MOST_TURNS_BACK}, 0, wanted);
}
