/* Translating a set: from ids to objects, to their PUs, to the target's objects, to its ids. */
#include "query/objects.h"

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
        return holds_only_online(t, ids);
    return space->label == NO_LABEL && set_id_end(ids) <= t->of_column[space->column]->head.count;
}

static int pick_sources(struct translation *work, const topoidx_set_t *ids)
{
    draft_init(&work->source_draft);
    FOR_EACH_ID (id, ids) {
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
static NEVER_INLINE int check_each_has_a_target(const struct translation *work)
{
    const topoidx_t *t = work->t;
    for (size_t at = work->sources.first; at < work->sources.end; at++) {
        FOR_EACH_BIT (bit, work->sources.words[at]) {
            size_t object = at * WORD_BITS + bit;
            struct draft pus, targets;
            tix_pus_of_object(t, work->from->column, object, &pus);
            struct window window = window_of_draft(&pus);
            bool all = tix_objects_of_pus(t, work->to->column, &window, &targets);
            draft_trim(&targets);
            if (!all && !targets.end)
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

static int commit_labels(struct translation *work, const struct window *objects, topoidx_set_t *out)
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

/* Replaces `ids`, which are the sources, with their PUs and then with the targets. */
static int cross_by_pus(struct translation *work, bool whole, struct window *ids)
{
    if (work->from->value != PHYSICAL_PU) {
        tix_pus_of_objects(work->t, work->from->column, ids, &work->pu_draft);
        *ids = window_of_draft(&work->pu_draft);
    }
    if (work->to->value == PHYSICAL_PU)
        return 0;
    work->pus = *ids;
    if (!tix_objects_of_pus(work->t, work->to->column, ids, &work->targets) && !work->skips)
        TRY(check_each_has_a_target(work));
    if (whole)
        keep_covered(work);
    *ids = window_of_draft(&work->targets);
    return 0;
}

static NEVER_INLINE int translate_any(const topoidx_t *t, topoidx_space_t from,
                                      const topoidx_set_t *in, topoidx_space_t to,
                                      topoidx_set_t *out, unsigned flags)
{
    if (!t || !in || !out)
        return FAIL(TOPOIDX_EINVAL, "topoidx_translate_set: t, in and out must not be NULL");
    if (flags & ~(unsigned)(TOPOIDX_WHOLE | TOPOIDX_SKIP_MISSING))
        return FAIL(TOPOIDX_EINVAL, "topoidx_translate_set: unknown flags 0x%x", flags);
    struct translation work; /* not zeroed: its drafts are 24 KB */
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

/*
 * P# of a machine that fits a word go id by id within a register. At 16 PUs, translate-set has a
 * floor of 8, and is 2.5x without this.
 */
int topoidx_translate_set(const topoidx_t *t, topoidx_space_t from, const topoidx_set_t *in,
                          topoidx_space_t to, topoidx_set_t *out, unsigned flags)
{
    if (UNLIKELY(!t || !t->fits_word || !in || in->end != 1 || !out) ||
        UNLIKELY(from != PHYSICAL_PU || (flags & ~(unsigned)TOPOIDX_SKIP_MISSING)) ||
        UNLIKELY((unsigned)to >= SPACE_END || !t->routes.nests_in[to]))
        return translate_any(t, from, in, to, out, flags);
    const uint16_t *id_of_pu = t->routes.id_of_pu[to];
    uint64_t ids = 0;
    size_t any = 0;
    FOR_EACH_BIT (pu, in->words[0]) {
        ids |= bit_of(id_of_pu[pu]);
        any |= id_of_pu[pu];
    }
    return LIKELY(any < WORD_BITS) ? set_assign_word(out, ids)
                                   : translate_any(t, from, in, to, out, flags);
}
