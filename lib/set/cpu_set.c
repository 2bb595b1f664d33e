/* Copies to and from cpu_set_t, which is an array of unsigned long. */
#include <string.h>

#include "set/draft.h"

static int check_size(size_t size)
{
    if (size % sizeof(unsigned long))
        return FAIL(TOPOIDX_EINVAL, "%zu is not the size of a cpu_set_t: use CPU_ALLOC_SIZE", size);
    return 0;
}

int topoidx_set_from_cpu_set(topoidx_set_t *set, const void *cpu_set, size_t size)
{
    if (!set || !cpu_set)
        return FAIL_NULL("set and cpu_set");
    TRY(check_size(size));
    const unsigned long *longs = cpu_set;
    struct draft ids;
    draft_init(&ids);
    for (size_t id = 0; id < size * CHAR_BIT; id += LONG_BITS) {
        uint64_t bits = longs[id / LONG_BITS];
        if (!bits)
            continue;
        if (id > TOPOIDX_MAX_ID)
            return FAIL(TOPOIDX_ELIMIT, "CPU %zu is past the largest id, %d", id + lowest_bit(bits),
                        TOPOIDX_MAX_ID);
        draft_add_word(&ids, id / WORD_BITS, bits << (id % WORD_BITS));
    }
    return draft_commit(&ids, set);
}

int topoidx_set_to_cpu_set(const topoidx_set_t *set, void *cpu_set, size_t size)
{
    if (!set || !cpu_set)
        return FAIL_NULL("set and cpu_set");
    TRY(check_size(size));
    size_t id_end = set_id_end(set);
    if (id_end > size * CHAR_BIT)
        return FAIL(TOPOIDX_ENOSPACE, "CPU %zu does not fit a cpu_set_t of %zu CPUs: use CPU_ALLOC",
                    id_end - 1, size * CHAR_BIT);
    unsigned long *longs = memset(cpu_set, 0, size);
    for (size_t id = 0; id < id_end; id += LONG_BITS)
        longs[id / LONG_BITS] = (unsigned long)(set->words[id / WORD_BITS] >> (id % WORD_BITS));
    return 0;
}
