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

/* Moves bit 2n to bit n. */
static ALWAYS_INLINE uint64_t halve_spacing(uint64_t bits)
{
    bits = (bits | bits >> 1) & UINT64_C(0x3333333333333333);
    bits = (bits | bits >> 2) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    bits = (bits | bits >> 4) & UINT64_C(0x00ff00ff00ff00ff);
    bits = (bits | bits >> 8) & UINT64_C(0x0000ffff0000ffff);
    return (uint32_t)(bits | bits >> 16);
}

static ALWAYS_INLINE uint64_t follow_link(const struct link *link, int scale, uint64_t word)
{
    uint64_t bits = (word & link->bits) >> link->down;
    if (scale == 1 || scale == MOST_SCALE)
        bits = widen_spacing(bits, 1);
    if (scale > 1)
        bits = widen_spacing(bits, 2);
    for (; scale < 0; scale++)
        bits = halve_spacing(bits);
    return rotate_left(bits, link->up);
}

#endif
