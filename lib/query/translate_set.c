/* Translating sets: from ids to objects, to their PUs, to the target's objects, to its ids. */
#include "query/convert.h"
#include "query/route.h"
#include "query/translate_word.h"

#define MOST_WORDS_TO_TEST 256U /* past these, finding objects by their PUs costs less */

struct translation {
    const topoidx_t *t;
    const struct space *from, *to;
    bool skips;
    struct window sources, pus;
    struct draft source_draft, pu_draft, targets;
};

static bool all_exist(const topoidx_t *t, const struct space *space, const topoidx_set_t *ids)
{
    if (space->value == PHYSICAL_PU)
        return holds_only_online(t, ids, ANY_SIZE);
    return space->label == NO_LABEL && set_id_end(ids) <= t->of_column[space->column]->head.count;
}

static NEVER_INLINE int pick_sources(struct translation *work, const topoidx_set_t *ids)
{
    draft_init(&work->source_draft);
    FOR_EACH_ID (id, ids, ANY_SIZE) {
        int object = object_of_id(work->t, work->from, (int)id);
        if (object >= 0)
            draft_add(&work->source_draft, (size_t)object);
        else if (!work->skips)
            return tix_refuse_id(work->t, work->from, (int)id);
    }
    work->sources = window_of_draft(&work->source_draft);
    return 0;
}

/* A socket may hold some PUs that have no number in the target, but not only such. */
static NEVER_INLINE int check_each_has_a_target(struct translation *work)
{
    const topoidx_t *t = work->t;
    for (size_t at = work->sources.first; at < work->sources.end; at++) {
        FOR_EACH_BIT (bit, work->sources.words[at]) {
            size_t object = at * WORD_BITS + bit;
            struct object_pus pus;
            get_object_pus(t->of_column[work->from->column], object, &pus);
            uint64_t any = 0, numbered = 0;
            for (size_t i = 0; i < pus.count; i++) {
                any |= pus.bits[i];
                numbered |= pus.bits[i] & ~add_objects_of_word(t, work->to->column, pus.word[i],
                                                               pus.bits[i], &work->targets);
            }
            if (any && !numbered)
                return tix_refuse_unnumbered(t, work->from, id_of_object(t, work->from, object),
                                             work->to);
        }
    }
    return 0;
}

/* An object is covered unless one of its PUs lies outside the set. */
static NEVER_INLINE void keep_covered(struct translation *work)
{
    struct draft outside, *uncovered = &work->source_draft;
    struct window window = window_of_draft(&work->targets);
    tix_pus_of_objects(work->t, work->to->column, &window, &outside);
    draft_subtract(&outside, work->pus.words, work->pus.first, work->pus.end);
    window = window_of_draft(&outside);
    tix_objects_of_pus(work->t, work->to->column, &window, uncovered);
    draft_subtract(&work->targets, uncovered->words, uncovered->first, uncovered->end);
}

static NEVER_INLINE int commit_labels(struct translation *work, const struct window *objects,
                                      topoidx_set_t *out)
{
    const struct space *logical = &tix_spaces[tix_space_of_column[work->to->column]];
    struct draft *labels = &work->pu_draft;
    struct object_name name;
    draft_init(labels);
    for (size_t at = objects->first; at < objects->end; at++) {
        FOR_EACH_BIT (bit, objects->words[at]) {
            int id = id_of_object(work->t, work->to, at * WORD_BITS + bit);
            if (id > TOPOIDX_MAX_ID)
                return FAIL(TOPOIDX_ELIMIT,
                            "%s is past the largest id of a set, %d: translate single ids",
                            tix_name_object(&name, work->to, id), TOPOIDX_MAX_ID);
            if (id >= 0)
                draft_add(labels, (size_t)id);
            else if (!work->skips)
                return tix_refuse_unnumbered(work->t, logical, (int)(at * WORD_BITS + bit),
                                             work->to);
        }
    }
    return draft_commit(labels, out);
}

static ALWAYS_INLINE int cross_by_pus(struct translation *work, bool whole, struct window *result)
{
    work->pus = work->sources;
    if (work->from->value != PHYSICAL_PU) {
        tix_pus_of_objects(work->t, work->from->column, &work->sources, &work->pu_draft);
        work->pus = window_of_draft(&work->pu_draft);
    }
    *result = work->pus;
    if (work->to->value == PHYSICAL_PU)
        return 0;
    if (!tix_objects_of_pus(work->t, work->to->column, &work->pus, &work->targets) && !work->skips)
        TRY(check_each_has_a_target(work));
    if (whole)
        keep_covered(work);
    *result = window_of_draft(&work->targets);
    return 0;
}

static NEVER_INLINE int translate_any(const topoidx_t *t, topoidx_space_t from,
                                      const topoidx_set_t *in, topoidx_space_t to,
                                      topoidx_set_t *out, unsigned flags)
{
    struct translation work;
    work.t = t;
    work.skips = flags & TOPOIDX_SKIP_MISSING;
    TRY(find_space(from, &work.from));
    TRY(find_space(to, &work.to));
    TRY(check_unique(t, work.from));
    TRY(check_unique(t, work.to));
    work.sources = window_of_set(in);
    if (UNLIKELY(!all_exist(t, work.from, in)))
        TRY(pick_sources(&work, in));

    /* Within one column an object is itself, even if it is a node that has no CPUs of its own. */
    struct window result = work.sources;
    if (work.from->column != work.to->column)
        TRY(cross_by_pus(&work, flags & TOPOIDX_WHOLE, &result));
    if (work.to->label != NO_LABEL)
        return commit_labels(&work, &result, out);
    if (result.words == in->words)
        return topoidx_set_copy(out, in);
    return tix_set_assign(out, result.words, result.first, result.end);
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
        return translate_any(t, from, in, to, out, flags);
    bool whole = flags & TOPOIDX_WHOLE;
    return set_assign_word(out,
                           t->extent == ONE_WORD ? test_each_object(target, in->words, 1, whole)
                           : whole ? test_each_object(target, in->words, t->word_count, true)
                                   : test_each_object(target, in->words, t->word_count, false));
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
    return translate_any(t, from, in, to, out, flags);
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
        return translate_any(t, from, in, to, out, flags);
    const struct partition *target = t->routes.partition[to];
    if (target->head.shape == SHAPE_DENSE && !target->from_pus.head.count)
        return translate_to_few(t, from, in, to, out, flags);
    return flags & TOPOIDX_WHOLE ? translate_any(t, from, in, to, out, flags)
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
        word = pus_in_word(t->routes.partition[from], word);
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
