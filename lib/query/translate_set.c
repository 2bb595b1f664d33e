/* The short ways to translate a set. Each leaves what is unusual or wrong to the long way. */
#include "query/convert.h"
#include "query/route.h"
#include "query/translate_by_pus.h"

#define MOST_WORDS_TO_TEST 256U /* past these, finding objects by their PUs costs less */

/* On a machine of one word, the PUs of some objects, which must exist. */
static ALWAYS_INLINE uint64_t pus_in_word(const topoidx_t *t, const struct partition *partition,
                                          uint64_t objects)
{
    uint64_t pus = 0;
    if (partition->head.shape == SHAPE_SINGLE)
        FOR_EACH_BIT (object, objects)
            pus |= bit_of(partition->first_pu[object]);
    else
        FOR_EACH_BIT (object, objects)
            pus |= *dense_pus(t, partition, object, ONE_WORD);
    return pus;
}

/* Replaces the PUs of a machine of one word with their ids. False if one has none. */
static ALWAYS_INLINE bool number_word(const uint16_t *id_of_pu, uint64_t *word)
{
    uint64_t ids = 0;
    size_t any = 0;
    FOR_EACH_BIT (pu, *word) {
        size_t id = id_of_pu[pu];
        ids |= bit_of(id);
        any |= id;
    }
    *word = ids;
    return any < WORD_BITS;
}

/* The objects of a dense partition that some PUs touch or, with `whole`, cover. */
static ALWAYS_INLINE uint64_t test_each_object(const topoidx_t *t,
                                               const struct partition *partition,
                                               const uint64_t *pus, bool whole, enum extent extent)
{
    size_t word_count = extent == ONE_WORD ? 1 : t->word_count;
    uint64_t objects = 0;
    for (size_t object = partition->head.count; object-- > 0;) {
        const uint64_t *held = dense_pus(t, partition, object, extent);
        uint64_t inside = 0, outside = 0;
        for (size_t at = 0; at < word_count; at++) {
            inside |= held[at] & pus[at];
            outside |= held[at] & ~pus[at];
        }
        objects += objects + ((inside != 0) & !(whole & (outside != 0)));
    }
    return objects;
}

/* From P# to a few objects, such as sockets or nodes. */
static NEVER_INLINE int translate_to_few(const topoidx_t *t, topoidx_space_t from,
                                         const topoidx_set_t *in, topoidx_space_t to,
                                         topoidx_set_t *out, unsigned flags)
{
    const struct partition *target = t->routes.partition[to];
    bool all_have_ids = (to & TOPOIDX_LOGICAL) && (t->levels_of_every_pu >> (to & LEVEL_MASK) & 1);
    if (target->head.span_count > MOST_WORDS_TO_TEST || t->word_count > in->capacity ||
        !(all_have_ids || (flags & TOPOIDX_SKIP_MISSING)) ||
        UNLIKELY(!holds_only_online(t, in, ANY_SIZE)))
        return tix_translate_by_pus(t, from, in, to, out, flags);
    bool whole = flags & TOPOIDX_WHOLE;
    return set_assign_word(out, t->extent == ONE_WORD
                                    ? test_each_object(t, target, in->words, whole, ONE_WORD)
                                : whole ? test_each_object(t, target, in->words, true, ANY_SIZE)
                                        : test_each_object(t, target, in->words, false, ANY_SIZE));
}

/* From P# to many small objects, where nothing is missing. */
static NEVER_INLINE int translate_to_many(const topoidx_t *t, topoidx_space_t from,
                                          const topoidx_set_t *in, topoidx_space_t to,
                                          topoidx_set_t *out, unsigned flags)
{
    struct draft objects;
    struct window pus = window_of_set(in);
    if (LIKELY(holds_only_online(t, in, ANY_SIZE)) &&
        LIKELY(tix_objects_of_pus(t, tix_spaces[to].column, &pus, &objects)))
        return draft_commit(&objects, out);
    return tix_translate_by_pus(t, from, in, to, out, flags);
}

static NEVER_INLINE int choose_way(const topoidx_t *t, topoidx_space_t from,
                                   const topoidx_set_t *in, topoidx_space_t to, topoidx_set_t *out,
                                   unsigned flags)
{
    if (UNLIKELY(!t || !in || !out))
        return FAIL(TOPOIDX_EINVAL, "topoidx_translate_set: t, in and out must not be NULL");
    if (UNLIKELY(flags & ~(unsigned)(TOPOIDX_WHOLE | TOPOIDX_SKIP_MISSING)))
        return FAIL(TOPOIDX_EINVAL, "topoidx_translate_set: unknown flags 0x%x", flags);
    if (from != PHYSICAL_PU || to == PHYSICAL_PU || !has_column(t, to))
        return tix_translate_by_pus(t, from, in, to, out, flags);
    const struct partition *target = t->routes.partition[to];
    if (target->head.shape == SHAPE_DENSE && !target->from_pus.head.count)
        return translate_to_few(t, from, in, to, out, flags);
    return flags & TOPOIDX_WHOLE ? tix_translate_by_pus(t, from, in, to, out, flags)
                                 : translate_to_many(t, from, in, to, out, flags);
}

static NEVER_INLINE int objects_in_word(const topoidx_t *t, topoidx_space_t from,
                                        const topoidx_set_t *in, topoidx_space_t to,
                                        topoidx_set_t *out, unsigned flags)
{
    if ((unsigned)from >= SPACE_END || (in->words[0] & ~t->routes.ids_in_word[from]))
        return choose_way(t, from, in, to, out, flags);
    uint64_t word = in->words[0];
    if (from != PHYSICAL_PU)
        word = pus_in_word(t, t->routes.partition[from], word);
    if (to != PHYSICAL_PU && UNLIKELY(!number_word(t->routes.id_of_pu[to], &word)))
        return choose_way(t, from, in, to, out, flags);
    return set_assign_word(out, word);
}

/* Machines of up to 64 PUs, which are most, go id by id within a register. */
int topoidx_translate_set(const topoidx_t *t, topoidx_space_t from, const topoidx_set_t *in,
                          topoidx_space_t to, topoidx_set_t *out, unsigned flags)
{
    if (UNLIKELY(!t) || UNLIKELY((unsigned)to >= SPACE_END) || UNLIKELY(!in) ||
        UNLIKELY(!t->routes.ids_in_word[(unsigned)to]) || UNLIKELY(!out) ||
        UNLIKELY(in->end != 1) || UNLIKELY(flags & ~(unsigned)TOPOIDX_SKIP_MISSING))
        return choose_way(t, from, in, to, out, flags);
    uint64_t word = in->words[0];
    if (UNLIKELY(from != PHYSICAL_PU) || UNLIKELY(out->end != 1) ||
        UNLIKELY(!number_word(t->routes.id_of_pu[(unsigned)to], &word)))
        return objects_in_word(t, from, in, to, out, flags);
    out->words[0] = word; /* it held ids of just that word, and still does */
    return 0;
}
