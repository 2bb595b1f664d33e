#include "snapshot/envelope.h"

#include <string.h>

#define MAGIC      "\x89TOPOIDX"
#define MAGIC_SIZE 8
#define LEAST_SIZE (sizeof(struct envelope) + sizeof(uint64_t))

bool tix_is_snapshot(const void *data, size_t size)
{
    return size && !memcmp(data, MAGIC, size < MAGIC_SIZE ? size : MAGIC_SIZE);
}

/* Fletcher's sums, in two lanes. The word after the envelope goes alone, to align the rest. */
static uint64_t checksum_of(const char *data, size_t size)
{
    typedef uint64_t lanes [[gnu::vector_size(ALIGNMENT)]];
    lanes sum = {0, 0};
    memcpy(&sum, data + sizeof(struct envelope), sizeof(uint64_t));
    lanes weighted = sum;
    for (size_t at = LEAST_SIZE; at + sizeof sum <= size; at += sizeof sum) {
        lanes next;
        memcpy(&next, data + at, sizeof next);
        sum += next;
        weighted += sum;
    }
    /* Each word counts an odd number of times, so no change to one word can cancel out. */
    return sum[0] + sum[1] * UINT64_C(0x9e3779b97f4a7c15) + weighted[0] * 2 +
           weighted[1] * UINT64_C(0xc2b2ae3d27d4eb4e);
}

static bool is_known(uint32_t format)
{
    return format >= 1 && format <= SNAPSHOT_FORMAT;
}

int tix_check_envelope(const void *data, size_t size)
{
    const struct envelope *envelope = data;
    if (size < LEAST_SIZE)
        return FAIL(TOPOIDX_EFORMAT, "the snapshot is cut off, after %zu bytes", size);
    if (is_known(__builtin_bswap32(envelope->format)))
        return FAIL(TOPOIDX_EUNSUPPORTED, "the snapshot is from a machine of the other byte order");
    if (!is_known(envelope->format))
        return FAIL(TOPOIDX_EUNSUPPORTED,
                    "the snapshot has format %u, and this libtopoidx reads up to format %u: it is "
                    "damaged, or needs a newer libtopoidx",
                    envelope->format, SNAPSHOT_FORMAT);
    if (size != envelope->size)
        return FAIL(TOPOIDX_EFORMAT, "the snapshot is %s: it has %zu bytes, and should have %u",
                    size < envelope->size ? "cut off" : "damaged", size, envelope->size);
    REQUIRE(size % ALIGNMENT == 0, "size");
    REQUIRE(envelope->checksum == checksum_of(data, size), "checksum");
    return (int)envelope->format;
}

void tix_seal(void *data, size_t size, uint32_t format)
{
    struct envelope envelope = {.format = format, (uint32_t)size, checksum_of(data, size)};
    memcpy(envelope.magic, MAGIC, MAGIC_SIZE);
    memcpy(data, &envelope, sizeof envelope);
}
