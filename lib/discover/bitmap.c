/* hwloc's bitmaps as plain words. */
#include "base/bits.h"
#include "discover/survey.h"

void tix_copy_bitmap(hwloc_const_bitmap_t bitmap, uint64_t *words, size_t word_count)
{
    for (size_t at = 0; at < word_count; at++) {
        words[at] = 0;
        for (size_t part = 0; part < LONGS_PER_WORD; part++)
            words[at] |=
                (uint64_t)hwloc_bitmap_to_ith_ulong(bitmap, (unsigned)(at * LONGS_PER_WORD + part))
                << (part * LONG_BITS);
    }
}
