#include "query/objects.h"
#include "set/format.h"

struct subject {
    const topoidx_t *t;
    const topoidx_set_t *set;
};

static ALWAYS_INLINE char *put_field(struct text *text, char *at, const struct subject *subject,
                                     topoidx_level_t level, enum extent extent)
{
    struct draft objects;
    list_objects(subject->t, level, subject->set, extent, &objects);
    if (!objects.end)
        return at;
    memcpy(at, field_tags[level], TAG_LENGTH);
    at = put_list(text, at + TAG_LENGTH, objects.words, objects.first, objects.end);
    at[-1] = ':';
    return at;
}

static ALWAYS_INLINE char *render_within(struct text *text, const struct subject *subject,
                                         enum extent extent)
{
    const topoidx_t *t = subject->t;
    char *at = text->chunk;
    size_t first_pu = set_first(subject->set, extent);
    unsigned held = levels_holding(t, subject->set, first_pu, extent);
    if (t->nodes_overlap)
        held &= ~(unsigned)TOPOIDX_ON_NUMA;
    for (const struct field *field = t->fields; field < t->fields + FIELD_COUNT; field++) {
        if (LIKELY(held & field->bit)) {
            memcpy(at, field->tag, TAG_LENGTH);
            at = put_decimal(at + TAG_LENGTH, field->id_of_pu[first_pu]);
            *at++ = ':';
        } else if (t->levels_present & field->bit) {
            at = put_field(text, at, subject, (topoidx_level_t)lowest_bit(field->bit), extent);
        }
    }
    return at - (at > text->chunk);
}

static ALWAYS_INLINE char *render(struct text *text, const void *data)
{
    const struct subject *subject = data;
    return subject->set->end ? CALL_WITH_EXTENT(subject->t, render_within, text, subject)
                             : text->chunk;
}

int topoidx_locality_string(const topoidx_t *t, const topoidx_set_t *set, char *buf, size_t size)
{
    if (UNLIKELY(!t))
        return FAIL_NULL("t");
    struct subject subject = {t, set_or_empty(set)};
    TRY(check_pus(t, subject.set));
    return text_deliver(render, &subject, buf, size);
}
