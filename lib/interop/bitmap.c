/* Copies to and from hwloc's bitmaps. */
#include <topoidx/hwloc.h>

#include "discover/survey.h"
#include "set/set.h"

int topoidx_set_from_hwloc(topoidx_set_t *set, hwloc_const_bitmap_t bitmap)
{
    if (!set || !bitmap)
        return FAIL_NULL("set and bitmap");
    int last = hwloc_bitmap_last(bitmap);
    if (last > TOPOIDX_MAX_ID || (last < 0 && !hwloc_bitmap_iszero(bitmap)))
        return FAIL(TOPOIDX_ELIMIT, "the bitmap is infinite, or goes past the largest id, %d",
                    TOPOIDX_MAX_ID);
    uint64_t words[MAX_WORDS];
    size_t count = words_for((size_t)(last + 1L));
    tix_copy_bitmap(bitmap, words, count);
    return tix_set_assign(set, words, 0, count);
}

int topoidx_set_to_hwloc(const topoidx_set_t *set, hwloc_bitmap_t bitmap)
{
    if (!set || !bitmap)
        return FAIL_NULL("set and bitmap");
    /* The highest word is written back as it is first: only that can run out of memory. */
    unsigned count = set->end * LONGS_PER_WORD;
    if (count)
        TRY(tix_hwloc_set_word(bitmap, count - 1, hwloc_bitmap_to_ith_ulong(bitmap, count - 1)));
    hwloc_bitmap_zero(bitmap);
    while (count-- > 0) {
        uint64_t word = set->words[count / LONGS_PER_WORD];
        TRY(tix_hwloc_set_word(bitmap, count,
                               (unsigned long)(word >> (count % LONGS_PER_WORD * LONG_BITS))));
    }
    return 0;
}
