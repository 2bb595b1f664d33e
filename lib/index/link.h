/* What one link makes of a word. */
#ifndef TOPOIDX_INDEX_LINK_H
#define TOPOIDX_INDEX_LINK_H

#include "index/format.h"

/* The bytes from 0 to 255, with their bits `gap` apart. */
#define SPREAD_2(high, gap)   (high), (high) + 1
#define SPREAD_4(high, gap)   SPREAD_2(high, gap), SPREAD_2((high) + (1U << (gap)), gap)
#define SPREAD_8(high, gap)   SPREAD_4(high, gap), SPREAD_4((high) + (1U << 2 * (gap)), gap)
#define SPREAD_16(high, gap)  SPREAD_8(high, gap), SPREAD_8((high) + (1U << 3 * (gap)), gap)
#define SPREAD_32(high, gap)  SPREAD_16(high, gap), SPREAD_16((high) + (1U << 4 * (gap)), gap)
#define SPREAD_64(high, gap)  SPREAD_32(high, gap), SPREAD_32((high) + (1U << 5 * (gap)), gap)
#define SPREAD_128(high, gap) SPREAD_64(high, gap), SPREAD_64((high) + (1U << 6 * (gap)), gap)
#define SPREAD_BYTES(gap)     SPREAD_128(0, gap), SPREAD_128(1U << 7 * (gap), gap)

static const uint32_t spread_byte[2][256] = {{SPREAD_BYTES(2)}, {SPREAD_BYTES(4)}};

/* Moves bit n to bit n << scale, as far as that fits. The scale is 1 or 2. */
static ALWAYS_INLINE uint64_t widen_spacing(uint64_t bits, unsigned scale)
{
    uint64_t spread = 0;
    for (unsigned shift = 0; shift < WORD_BITS >> scale; shift += 8)
        spread |= (uint64_t)spread_byte[scale - 1][bits >> shift & 0xff] << (shift << scale);
    return spread;
}

static ALWAYS_INLINE uint64_t follow_link(const struct link *link, unsigned scale, uint64_t word)
{
    uint64_t bits = (word & link->bits) >> link->down;
    if (scale & 1)
        bits = widen_spacing(bits, 1);
    if (scale & 2)
        bits = widen_spacing(bits, 2);
    return rotate_left(bits, link->up);
}

#endif
