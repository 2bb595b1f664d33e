/* What one link makes of a word. */
#ifndef TOPOIDX_INDEX_LINK_H
#define TOPOIDX_INDEX_LINK_H

#include "index/format.h"

#define DOUBLED_4(high) (high), (high) + 1, (high) + 4, (high) + 5
#define DOUBLED_16(high)                                                                           \
    DOUBLED_4(high), DOUBLED_4((high) + 0x10), DOUBLED_4((high) + 0x40), DOUBLED_4((high) + 0x50)
#define DOUBLED_64(high)                                                                           \
    DOUBLED_16(high), DOUBLED_16((high) + 0x100), DOUBLED_16((high) + 0x400),                      \
        DOUBLED_16((high) + 0x500)

static const uint16_t doubled_byte[256] = {DOUBLED_64(0), DOUBLED_64(0x1000), DOUBLED_64(0x4000),
                                           DOUBLED_64(0x5000)};

/* Moves bit n to bit 2n, for n below `width`. */
static ALWAYS_INLINE uint64_t double_spacing(uint64_t bits, unsigned width)
{
    uint64_t doubled = 0;
    for (unsigned shift = 0; shift < width; shift += 8)
        doubled |= (uint64_t)doubled_byte[bits >> shift & 0xff] << 2 * shift;
    return doubled;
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
    if (LIKELY(scale == 1))
        return rotate_left(link->bits >> link->down <= 0xff ? double_spacing(bits, 8)
                                                            : double_spacing(bits, 32),
                           link->up);
    if (scale == MOST_SCALE)
        bits = double_spacing(bits, 8);
    if (scale > 1)
        return rotate_left(double_spacing(double_spacing(bits, 16), 32), link->up);
    for (; scale < 0; scale++)
        bits = halve_spacing(bits);
    return rotate_left(bits, link->up);
}

#endif
