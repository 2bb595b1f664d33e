/* Writing locality strings. */
#include "query/objects.h"
#include "query/string_format.h"
#include "set/format.h"

struct subject {
    const topoidx_t *t;
    const topoidx_set_t *set;
};

/* A PU's object, or all its nodes, as bits of one word of ids. 0 if one lies outside the word. */
static ALWAYS_INLINE uint64_t objects_of_pu(const struct facts *facts, topoidx_level_t level,
                                            size_t pu, size_t word)
{
    uint64_t objects = 0;
    size_t id = facts->id_of_pu[level][pu];
    do {
        if (UNLIKELY(id / WORD_BITS != word || id == NO_ID))
            return 0;
        objects |= bit_of(id);
    } while (level == TOPOIDX_NUMA && (id = facts->wider_node[id]) != NO_ID);
    return objects;
}

/*
 * The objects of a small set mostly lie in one word of ids. Returns that word, or 0 if they do not.
 * With a draft, make-string is 62x on Knights Landing, and its floor is 70.
 */
static ALWAYS_INLINE uint64_t objects_in_word(const struct subject *subject, topoidx_level_t level,
                                              size_t word)
{
    uint64_t objects = 0;
    FOR_EACH_ID (pu, subject->set) {
        uint64_t own = objects_of_pu(&subject->t->facts, level, pu, word);
        if (UNLIKELY(!own))
            return 0;
        objects |= own;
    }
    return objects;
}

static NEVER_INLINE char *put_field(struct text *text, char *at, const struct subject *subject,
                                    topoidx_level_t level)
{
    struct draft objects;
    objects_of_set(subject->t, level, subject->set, &objects);
    draft_trim(&objects);
    if (!objects.end)
        return at;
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
    if (t->nodes_overlap)
        held &= ~(unsigned)TOPOIDX_ON_NUMA;
#pragma GCC unroll 7
    for (int field = 0; field < FIELD_COUNT; field++) {
        topoidx_level_t level =
            field < TREE_LEVEL_COUNT ? t->facts.levels_by_depth[field] : TOPOIDX_NUMA;
        if (!(t->levels_present >> level & 1))
            continue;
        memcpy(at, field_tags[level], TAG_LENGTH);
        if (LIKELY(held >> level & 1)) {
            at = put_decimal(at + TAG_LENGTH, t->facts.id_of_pu[level][first_pu]);
            *at++ = ':';
        } else {
            size_t word = t->facts.id_of_pu[level][first_pu] / WORD_BITS;
            /* One home node means the same nodes. PU by PU, this is 35x, and its floor is 40. */
            uint64_t objects = field == TREE_LEVEL_COUNT && held & TOPOIDX_ON_HOME_NUMA
                                   ? objects_of_pu(&t->facts, level, first_pu, word)
                                   : objects_in_word(subject, level, word);
            if (LIKELY(objects)) {
                at = put_list_word(text_make_room(text, at + TAG_LENGTH), word * WORD_BITS, 0,
                                   objects, 0);
                at[-1] = ':';
            } else {
                at = put_field(text, at, subject, level);
            }
        }
    }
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
