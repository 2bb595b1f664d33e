/*
 * Kernels number CPUs in regular strides, so the P# of a word mostly map to other words in a few
 * masked shifts. Where they do not, a mapping gets no links and queries go id by id.
 */
#include "index/build.h"
#include "index/object_pus.h"

static constexpr size_t MOST_LINKS =
    8; /* a word, on average: past that, going id by id costs less */

enum mapping {
    TO_IDS,
    TO_SIBLINGS
};

struct attempt {
    struct links_header head;
    uint32_t *start;
    struct link *list;
    size_t capacity;
};

static bool takes_there(const struct link *link, unsigned scale, size_t from, size_t to)
{
    return link->other_word == to / WORD_BITS &&
           (from % WORD_BITS - link->down) << scale == (to - link->up) % WORD_BITS;
}

/* Pairs come in rising order of `from`, so a link starts at its lowest bit. */
static bool add_pair(struct attempt *attempt, size_t from, size_t to)
{
    unsigned scale = attempt->head.scale;
    size_t first = attempt->start[from / WORD_BITS], at = attempt->head.count;
    while (at > first && !takes_there(&attempt->list[at - 1], scale, from, to))
        at--;
    if (at == first) {
        if (attempt->head.count == attempt->capacity ||
            attempt->head.count - first == 4 * MOST_LINKS)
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
    size_t object = partition->id_of_pu[from];
    if (object == NO_ID || mapping == TO_IDS)
        return object == NO_ID || add_pair(attempt, from, object);
    struct object_pus pus;
    get_object_pus(partition, object, &pus);
    for (size_t i = 0; i < pus.count; i++) {
        FOR_EACH_BIT (bit, pus.bits[i]) {
            size_t pu = (size_t)pus.word[i] * WORD_BITS + bit;
            if (pu != from && !add_pair(attempt, from, pu))
                return false;
        }
    }
    return true;
}

static bool try_scale(struct attempt *attempt, const struct partition *partition,
                      enum mapping mapping, size_t word_count)
{
    for (size_t word = 0; word < word_count; word++) {
        for (size_t bit = 0; bit < WORD_BITS; bit++)
            if (!add_pairs_of(attempt, partition, mapping, word * WORD_BITS + bit))
                return false;
        attempt->start[word + 1] = attempt->head.count;
    }
    return true;
}

/* Keeps the first scale that needs few enough links. */
static int build_mapping(const struct builder *builder, const struct partition *partition,
                         enum mapping mapping, struct links *links)
{
    size_t words = builder->machine->facts->word_count;
    struct attempt attempt = {.capacity = words * MOST_LINKS};
    ALLOCATE(builder->arena, attempt.list, attempt.capacity);
    ALLOCATE(builder->arena, attempt.start, words + 1);
    for (unsigned scale = 0; scale <= (mapping == TO_IDS ? MOST_SCALE : 0); scale++) {
        attempt.head = (struct links_header){.scale = scale};
        if (try_scale(&attempt, partition, mapping, words)) {
            *links = (struct links){attempt.head, attempt.start, attempt.list};
            break;
        }
    }
    return 0;
}

int tix_build_links(struct builder *builder)
{
    struct index_header *header = &builder->header;
    /* One word goes faster id by id. */
    if (builder->machine->facts->word_count == 1)
        return 0;
    for (size_t i = 0; i < header->partition_count; i++) {
        struct partition *partition = &builder->tables.partitions[i];
        if (partition->head.shape != SHAPE_DENSE &&
            i != header->partition_of_column[COLUMN_PHYSICAL_PU])
            TRY(build_mapping(builder, partition, TO_IDS, &partition->from_pus));
        header->partitions[i].from_pus = partition->from_pus.head;
    }
    for (size_t i = 0; i < header->tier_count; i++) {
        const struct partition *partition = &builder->tables.partitions[header->tiers[i].partition];
        struct links *siblings = &builder->tables.tiers[i].siblings;
        if (partition->head.shape != SHAPE_SINGLE)
            TRY(build_mapping(builder, partition, TO_SIBLINGS, siblings));
        header->tiers[i].siblings = siblings->head;
    }
    return 0;
}
