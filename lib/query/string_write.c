#include "query/objects.h"
#include "query/string_format.h"
#include "set/format.h"

struct subject {
    const topoidx_t *t;
    const topoidx_set_t *set;
};

/* The levels at which one object holds the whole set. Most ranks need a single test. */
static ALWAYS_INLINE unsigned levels_holding(const topoidx_t *t, const topoidx_set_t *set,
                                             size_t first_pu)
{
    unsigned held = t->header->levels_everywhere, open = t->levels_present & ~held;
    for (const struct tier *tier = t->tables.tiers + t->header->tier_count; open;) {
        tier--;
        if ((open & tier->head.levels) && holder_of(t, tier->partition, set, first_pu) != NO_ID)
            held |= tier->head.outer;
        open &= ~(held | tier->head.levels);
    }
    return t->nodes_overlap ? held & ~(unsigned)TOPOIDX_ON_NUMA : held;
}

static ALWAYS_INLINE char *put_field(struct text *text, char *at, const struct subject *subject,
                                     topoidx_level_t level, unsigned held, size_t first_pu)
{
    const topoidx_t *t = subject->t;
    if (held >> level & 1) {
        memcpy(at, field_tags[level], TAG_LENGTH);
        at = put_decimal(at + TAG_LENGTH, t->of_column[level]->id_of_pu[first_pu]);
        *at = ':';
        return at + 1;
    }
    struct draft objects;
    list_objects(t, level, subject->set, &objects);
    if (!objects.end)
        return at;
    memcpy(at, field_tags[level], TAG_LENGTH);
    at = put_list(text, at + TAG_LENGTH, objects.words, objects.first, objects.end);
    at[-1] = ':';
    return at;
}

static ALWAYS_INLINE char *render(struct text *text, const void *data)
{
    const struct subject *subject = data;
    const topoidx_t *t = subject->t;
    char *at = text->chunk;
    if (!subject->set->end)
        return at;
    size_t first_pu = set_first(subject->set);
    unsigned held = levels_holding(t, subject->set, first_pu);
    for (size_t i = 0; i < FIELD_COUNT; i++)
        at = put_field(text, at, subject,
                       i < TREE_LEVEL_COUNT ? t->header->levels_by_depth[i] : TOPOIDX_NUMA, held,
                       first_pu);
    return at - (at > text->chunk);
}

int topoidx_locality_string(const topoidx_t *t, const topoidx_set_t *set, char *buf, size_t size)
{
    if (UNLIKELY(!t))
        return FAIL_NULL("t");
    struct subject subject = {t, set_or_empty(set)};
    TRY(check_pus(t, subject.set));
    return text_deliver(render, &subject, buf, size);
}
