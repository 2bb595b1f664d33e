/*
 * Kernels number CPUs in regular strides, so the ids of a word mostly map to other words in a few
 * masked shifts. Where they do not, a mapping gets no links and queries go id by id.
 */
#include <stdlib.h>

#include "index/build.h"
#include "index/object_pus.h"

/* Past these many a word, going id by id costs less. A scale makes each link dearer. */
#define MOST_SIBLING_LINKS 8U
#define MOST_LINKS         16U

enum mapping {
    TO_PUS,
    FROM_PUS,
    SIBLINGS
};

struct attempt {
    struct links_header head;
    uint32_t *start;
    struct link *list;
    size_t capacity;
};

static bool takes_there(const struct link *link, int scale, size_t from, size_t to)
{
    size_t source = from % WORD_BITS - link->down, target = (to - link->up) % WORD_BITS;
    return link->other_word == to / WORD_BITS &&
           (scale >= 0 ? source << scale == target : source == target << -scale);
}

/* Pairs come in rising order of `from`, so a link starts at its lowest bit. */
static bool add_pair(struct attempt *attempt, size_t from, size_t to)
{
    int scale = attempt->head.scale;
    size_t first = attempt->start[from / WORD_BITS], at = attempt->head.count;
    while (at > first && !takes_there(&attempt->list[at - 1], scale, from, to))
        at--;
    if (at == first) {
        if (attempt->head.count == attempt->capacity ||
            attempt->head.count - first == 2 * (size_t)MOST_LINKS)
            return false;
        uint16_t down = scale ? from % WORD_BITS : 0;
        attempt->list[attempt->head.count] = (struct link){.other_word = (uint32_t)(to / WORD_BITS),
                                                           .down = down,
                                                           .up = (to - from + down) % WORD_BITS};
        at = ++attempt->head.count;
    }
    attempt->list[at - 1].bits |= bit_of(from);
    return true;
}

static bool add_pairs_of(struct attempt *attempt, const struct partition *partition,
                         enum mapping mapping, size_t from)
{
    size_t object = mapping == TO_PUS ? from : partition->id_of_pu[from];
    if (object == NO_ID || mapping == FROM_PUS)
        return object == NO_ID || add_pair(attempt, from, object);
    struct object_pus pus;
    get_object_pus(partition, object, &pus);
    for (size_t i = 0; i < pus.count; i++) {
        FOR_EACH_BIT (bit, pus.bits[i]) {
            size_t pu = (size_t)pus.word[i] * WORD_BITS + bit;
            if ((mapping == TO_PUS || pu != from) && !add_pair(attempt, from, pu))
                return false;
        }
    }
    return true;
}

static bool try_scale(struct attempt *attempt, const struct partition *partition,
                      enum mapping mapping, size_t source_count)
{
    for (size_t word = 0; word < words_for(source_count); word++) {
        for (size_t from = word * WORD_BITS; from < (word + 1) * WORD_BITS && from < source_count;
             from++)
            if (!add_pairs_of(attempt, partition, mapping, from))
                return false;
        attempt->start[word + 1] = attempt->head.count;
    }
    return true;
}

/* Keeps the scale that needs the fewest links. */
static int build_mapping(const struct builder *builder, const struct partition *partition,
                         enum mapping mapping, struct links *links)
{
    static const int scales[] = {0, 1, -1, 2, -2, MOST_SCALE, -MOST_SCALE};
    size_t source_count =
        mapping == TO_PUS ? partition->head.count : builder->machine->facts->slot_count;
    size_t words = words_for(source_count);
    size_t capacity = builder->machine->facts->word_count *
                      (mapping == SIBLINGS ? MOST_SIBLING_LINKS : MOST_LINKS);
    struct attempt attempt = {0};
    for (size_t i = 0; i < (mapping == SIBLINGS ? 1 : countof(scales)) && capacity >= words; i++) {
        if (!attempt.list) {
            ALLOCATE(builder->arena, attempt.list, capacity);
            ALLOCATE(builder->arena, attempt.start, words + 1);
        }
        attempt.head = (struct links_header){.scale = scales[i]};
        size_t affordable =
            builder->machine->facts->word_count * 2 * MOST_LINKS / (1 + (size_t)abs(scales[i]));
        attempt.capacity = affordable < capacity ? affordable : capacity;
        if (!try_scale(&attempt, partition, mapping, source_count))
            continue;
        *links = (struct links){attempt.head, attempt.start, attempt.list};
        if (!attempt.head.count)
            break;
        capacity = attempt.head.count - 1;
        attempt.list = nullptr;
    }
    return 0;
}

/* One word goes faster id by id. Nodes that overlap cannot go by links: a PU has several. */
static bool gains_by_links(const struct builder *builder, size_t index)
{
    const uint8_t *of_column = builder->header.partition_of_column;
    const struct partition *partition = &builder->tables.partitions[index];
    size_t pus = builder->machine->columns[TOPOIDX_PU].count;
    bool overlaps = index == of_column[TOPOIDX_NUMA] && index != of_column[TOPOIDX_HOME_NUMA];
    return builder->machine->facts->word_count > 1 && index != of_column[COLUMN_PHYSICAL_PU] &&
           !overlaps && partition->head.count && partition->head.count <= pus &&
           (partition->head.shape == SHAPE_SINGLE || partition->head.count << MOST_SCALE >= pus);
}

int tix_build_links(struct builder *builder)
{
    struct index_header *header = &builder->header;
    for (size_t i = 0; i < header->partition_count; i++) {
        struct partition *partition = &builder->tables.partitions[i];
        if (!gains_by_links(builder, i))
            continue;
        TRY(build_mapping(builder, partition, TO_PUS, &partition->to_pus));
        TRY(build_mapping(builder, partition, FROM_PUS, &partition->from_pus));
        header->partitions[i].to_pus = partition->to_pus.head;
        header->partitions[i].from_pus = partition->from_pus.head;
    }
    for (size_t i = 0; i < header->tier_count; i++) {
        const struct partition *partition = &builder->tables.partitions[header->tiers[i].partition];
        struct links *siblings = &builder->tables.tiers[i].siblings;
        if (partition->head.shape != SHAPE_SINGLE)
            TRY(build_mapping(builder, partition, SIBLINGS, siblings));
        header->tiers[i].siblings = siblings->head;
    }
    return 0;
}
