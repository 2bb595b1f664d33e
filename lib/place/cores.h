/* The cores of a set of CPUs, as plain arrays. Placement reads the index through these alone. */
#ifndef TOPOIDX_PLACE_CORES_H
#define TOPOIDX_PLACE_CORES_H

#include "machine/facts.h"
#include "place/scratch.h"
#include "set/set.h"

/* Neighbouring cores of one domain. A domain has several where another lies in its midst. */
struct stretch {
    uint32_t key; /* logical socket << 16 | logical home node */
    uint16_t first, end;
};

struct cores {
    size_t count, pu_count, stretch_count;
    size_t word_count; /* of a set that holds them all */
    uint16_t *pus;     /* P#, in logical order */
    uint16_t *start;   /* each core's place in `pus`, and one more */
    struct stretch *stretches;
};

/* Refuses a set with a PU that is not online. */
int tix_check_placed_pus(const topoidx_t *t, const topoidx_set_t *pus);

/* NULL `cpus` are the allowed set. With `whole`, a core counts only if they cover it. */
int tix_list_cores(struct scratch *scratch, const topoidx_t *t, const topoidx_set_t *cpus,
                   bool whole, struct cores *cores);

/* The logical id of each core's L3. Returns one past the last, which stands for none. */
size_t tix_list_l3s(const topoidx_t *t, const struct cores *cores, uint16_t *l3_of_core);

/* Fills in each stretch's least NUMA distance from the home nodes of some online PUs. */
int tix_measure_stretches(struct scratch *scratch, const topoidx_t *t, const struct cores *cores,
                          const topoidx_set_t *from, int *distances);

/* Empties sets and makes room in them for so many words. On failure they are as they were. */
int tix_prepare_sets(topoidx_set_t *const *sets, size_t count, size_t word_count);

/* Adds pus[first] to pus[end - 1] to a prepared set. */
static inline void add_pus(topoidx_set_t *set, const uint16_t *pus, size_t first, size_t end)
{
    uint64_t *words = set->words, *summary = set->summary;
    size_t word_end = set->end;
    for (const uint16_t *pu = pus + first, *stop = pus + end; pu < stop; pu++) {
        size_t at = *pu / WORD_BITS;
        if (!words[at]) {
            add_bit(summary, at);
            word_end = at < word_end ? word_end : at + 1;
        }
        words[at] |= bit_of(*pu);
    }
    set->end = (uint32_t)word_end;
}

#endif
