/* Translating sets. */
#include "query/links.h"
#include "query/objects.h"
#include "query/route.h"

struct translation {
    const topoidx_t *t;
    const struct space *from, *to;
    unsigned flags;
    struct draft pus;     /* those of the source, kept for TOPOIDX_WHOLE */
    struct draft objects; /* of the target's column */
};

static int add_source(struct translation *work, int id)
{
    const topoidx_t *t = work->t;
    bool skip = work->flags & TOPOIDX_SKIP_MISSING;
    int object = object_of_id(t, work->from, id);
    if (object < 0)
        return skip ? 0 : tix_refuse_id(t, work->from, id);
    if (work->from->column == work->to->column) {
        draft_add(&work->objects, (size_t)object);
        return 0;
    }
    struct object_pus pus;
    get_object_pus(t->of_column[work->from->column], (size_t)object, &pus);
    bool has_pus = false, found = false;
    for (size_t i = 0; i < pus.count; i++) {
        if (!pus.bits[i])
            continue;
        has_pus = true;
        found |= add_objects_of_word(t, work->to->column, pus.word[i], pus.bits[i], &work->objects);
        if (work->flags & TOPOIDX_WHOLE)
            draft_add_word(&work->pus, pus.word[i], pus.bits[i]);
    }
    return found || !has_pus || skip ? 0 : tix_refuse_unnumbered(t, work->from, id, work->to);
}

static void keep_covered(struct translation *work)
{
    const struct partition *target = work->t->of_column[work->to->column];
    for (size_t at = work->objects.first; at < work->objects.end; at++) {
        FOR_EACH_BIT (bit, work->objects.words[at]) {
            struct object_pus pus;
            get_object_pus(target, at * WORD_BITS + bit, &pus);
            uint64_t lacking = 0;
            for (size_t i = 0; i < pus.count && !lacking; i++)
                lacking = pus.bits[i] & ~draft_word(&work->pus, pus.word[i]);
            if (lacking)
                work->objects.words[at] &= ~bit_of(bit);
        }
    }
}

static int add_label(const struct translation *work, size_t object, struct draft *labels)
{
    const struct space *logical = &tix_spaces[tix_space_of_column[work->to->column]];
    int id = id_of_object(work->t, work->to, object);
    struct object_name name;
    if (id > TOPOIDX_MAX_ID)
        return FAIL(TOPOIDX_ELIMIT, "%s is past the largest id of a set, %d: translate single ids",
                    tix_name_object(&name, work->to, id), TOPOIDX_MAX_ID);
    if (id >= 0)
        draft_add(labels, (size_t)id);
    else if (!(work->flags & TOPOIDX_SKIP_MISSING))
        return tix_refuse_unnumbered(work->t, logical, (int)object, work->to);
    return 0;
}

static int commit(struct translation *work, topoidx_set_t *out)
{
    if (work->to->label == NO_LABEL)
        return draft_commit(&work->objects, out);
    struct draft *labels = &work->pus;
    draft_init(labels);
    for (size_t at = work->objects.first; at < work->objects.end; at++)
        FOR_EACH_BIT (bit, work->objects.words[at])
            TRY(add_label(work, at * WORD_BITS + bit, labels));
    return draft_commit(labels, out);
}

static NEVER_INLINE int translate_any(const topoidx_t *t, topoidx_space_t from,
                                      const topoidx_set_t *in, topoidx_space_t to,
                                      topoidx_set_t *out, unsigned flags)
{
    struct translation work;
    work.t = t;
    work.flags = flags;
    TRY(find_space(from, &work.from));
    TRY(find_space(to, &work.to));
    TRY(check_unique(t, work.from));
    TRY(check_unique(t, work.to));
    draft_init(&work.pus);
    draft_init(&work.objects);
    FOR_EACH_ID (id, in, ANY_SIZE)
        TRY(add_source(&work, (int)id));
    if ((flags & TOPOIDX_WHOLE) && work.from->column != work.to->column)
        keep_covered(&work);
    return commit(&work, out);
}

/* For mappings too irregular for links, where each id has one answer. */
static NEVER_INLINE int translate_by_route(const topoidx_t *t, topoidx_space_t from,
                                           const topoidx_set_t *in, topoidx_space_t to,
                                           topoidx_set_t *out, unsigned flags)
{
    struct route route;
    if (!find_route(t, from, to, &route) ||
        (to == (TOPOIDX_LOGICAL | TOPOIDX_NUMA) && t->nodes_overlap) ||
        t->routes.partition[to]->head.shape == SHAPE_DENSE)
        return translate_any(t, from, in, to, out, flags);
    struct draft ids;
    draft_init(&ids);
    FOR_EACH_ID (id, in, ANY_SIZE) {
        size_t answer = follow_route(&route, (int)id);
        if (UNLIKELY(answer == NO_ID))
            return translate_any(t, from, in, to, out, flags);
        draft_add(&ids, answer);
    }
    return draft_commit(&ids, out);
}

static NEVER_INLINE int translate_by_links(const topoidx_t *t, topoidx_space_t from,
                                           const topoidx_set_t *in, topoidx_space_t to,
                                           topoidx_set_t *out, unsigned flags)
{
    const struct partition *source = t->routes.partition[from], *target = t->routes.partition[to];
    struct draft pus, ids;
    if (from == PHYSICAL_PU) {
        if (follow_links(&target->from_pus, t->word_count, in->words, set_first_word(in, ANY_SIZE),
                         in->end, &ids))
            return draft_commit(&ids, out);
    } else if (follow_links(&source->to_pus, words_for(source->head.count), in->words,
                            set_first_word(in, ANY_SIZE), in->end, &pus)) {
        if (to == PHYSICAL_PU)
            return draft_commit(&pus, out);
        if (follow_links(&target->from_pus, t->word_count, pus.words, pus.first, pus.end, &ids))
            return draft_commit(&ids, out);
    }
    return translate_by_route(t, from, in, to, out, flags);
}

int topoidx_translate_set(const topoidx_t *t, topoidx_space_t from, const topoidx_set_t *in,
                          topoidx_space_t to, topoidx_set_t *out, unsigned flags)
{
    if (UNLIKELY(!t || !in || !out))
        return FAIL_NULL("t, in and out");
    if (UNLIKELY(flags & ~(unsigned)(TOPOIDX_WHOLE | TOPOIDX_SKIP_MISSING)))
        return FAIL_FLAGS(flags);
    if (UNLIKELY((flags & TOPOIDX_WHOLE) || !has_column(t, from) || !has_column(t, to) || !in->end))
        return translate_any(t, from, in, to, out, flags);
    if (t->extent != ONE_WORD || in->end > 1)
        return translate_by_links(t, from, in, to, out, flags);
    uint64_t word = in->words[0];
    if ((from == PHYSICAL_PU || follow_word(&t->routes.partition[from]->to_pus, &word)) &&
        ((to == PHYSICAL_PU && from != to) ||
         follow_word(&t->routes.partition[to]->from_pus, &word)))
        return set_assign_word(out, word);
    return translate_by_route(t, from, in, to, out, flags);
}
