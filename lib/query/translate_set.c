/* Translating a set: from ids to objects, to their PUs, to the target's objects, to its ids. */
#include "query/objects.h"

static constexpr unsigned KNOWN_FLAGS = TOPOIDX_WHOLE | TOPOIDX_SKIP_MISSING;

struct translation {
    const topoidx_t *t;
    const struct space *from, *to;
    bool skips;
};

static bool all_exist(const topoidx_t *t, const struct space *space, const topoidx_set_t *ids)
{
    if (space->value == PHYSICAL_PU)
        return holds_only_online(t, ids);
    return space->label == NO_LABEL && set_id_end(ids) <= t->of_column[space->column]->head.count;
}

static int pick_sources(const struct translation *work, const topoidx_set_t *ids,
                        struct draft *sources)
{
    draft_init(sources);
    FOR_EACH_ID (id, ids) {
        int object = object_of_id(work->t, work->from, (int)id);
        if (object >= 0)
            draft_add(sources, (size_t)object);
        else if (!work->skips)
            return tix_refuse_id(work->t, work->from, (int)id);
    }
    return 0;
}

/* A socket may hold some PUs that have no number in the target, but not only such. */
static NEVER_INLINE int check_each_has_a_target(const struct translation *work,
                                                struct window sources)
{
    const topoidx_t *t = work->t;
    for (size_t at = sources.first; at < sources.end; at++) {
        FOR_EACH_BIT (bit, sources.words[at]) {
            size_t object = at * WORD_BITS + bit;
            struct draft pus, targets;
            tix_pus_of_object(t, work->from->column, object, &pus);
            bool all = tix_objects_of_pus(t, work->to->column, window_of_draft(&pus), &targets);
            draft_trim(&targets);
            if (!all && !targets.end)
                return tix_refuse_unnumbered(t, work->from, id_of_object(t, work->from, object),
                                             work->to);
        }
    }
    return 0;
}

/* An object is covered unless one of its PUs lies outside the set. */
static NEVER_INLINE void keep_covered(const struct translation *work, struct window pus,
                                      struct draft *targets)
{
    struct draft outside, uncovered;
    tix_pus_of_objects(work->t, work->to->column, window_of_draft(targets), &outside);
    draft_subtract(&outside, pus.words, pus.first, pus.end);
    tix_objects_of_pus(work->t, work->to->column, window_of_draft(&outside), &uncovered);
    draft_subtract(targets, uncovered.words, uncovered.first, uncovered.end);
}

static NEVER_INLINE int commit_labels(const struct translation *work, struct window objects,
                                      topoidx_set_t *out)
{
    const struct space *logical = &tix_spaces[tix_space_of_column[work->to->column]];
    struct draft labels;
    struct object_name name;
    draft_init(&labels);
    for (size_t at = objects.first; at < objects.end; at++) {
        FOR_EACH_BIT (bit, objects.words[at]) {
            int id = id_of_object(work->t, work->to, at * WORD_BITS + bit);
            if (id > TOPOIDX_MAX_ID)
                return FAIL(TOPOIDX_ELIMIT,
                            "%s is past the largest id of a set, %d: translate single ids",
                            tix_name_object(&name, work->to, id), TOPOIDX_MAX_ID);
            if (id >= 0)
                draft_add(&labels, (size_t)id);
            else if (!work->skips)
                return tix_refuse_unnumbered(work->t, logical, (int)(at * WORD_BITS + bit),
                                             work->to);
        }
    }
    return draft_commit(&labels, out);
}

static NEVER_INLINE int translate_any(const topoidx_t *t, topoidx_space_t from,
                                      const topoidx_set_t *in, topoidx_space_t to,
                                      topoidx_set_t *out, unsigned flags)
{
    if (!t || !in || !out)
        return FAIL(TOPOIDX_EINVAL, "topoidx_translate_set: t, in and out must not be NULL");
    if (flags & ~KNOWN_FLAGS)
        return FAIL(TOPOIDX_EINVAL, "topoidx_translate_set: unknown flags 0x%x", flags);
    struct translation work = {.t = t, .skips = flags & TOPOIDX_SKIP_MISSING};
    TRY(find_space(from, &work.from));
    TRY(find_space(to, &work.to));
    TRY(check_unique(t, work.from));
    TRY(check_unique(t, work.to));

    struct draft picked, pus, targets;
    struct window sources = window_of_set(in);
    if (UNLIKELY(!all_exist(t, work.from, in))) {
        TRY(pick_sources(&work, in, &picked));
        sources = window_of_draft(&picked);
    }
    /* Within one column an object is itself, even if it is a node that has no CPUs of its own. */
    bool crosses = work.from->column != work.to->column;
    struct window ids = sources;
    if (crosses && from != PHYSICAL_PU) {
        tix_pus_of_objects(t, work.from->column, sources, &pus);
        ids = window_of_draft(&pus);
    }
    if (crosses && to != PHYSICAL_PU) {
        if (!tix_objects_of_pus(t, work.to->column, ids, &targets) && !work.skips)
            TRY(check_each_has_a_target(&work, sources));
        if (flags & TOPOIDX_WHOLE)
            keep_covered(&work, ids, &targets);
        ids = window_of_draft(&targets);
    }
    if (work.to->label != NO_LABEL)
        return commit_labels(&work, ids, out);
    return ids.words == out->words ? 0 : tix_set_assign(out, ids.words, ids.first, ids.end);
}

/* The PUs of some objects of a machine that fits a word. */
static uint64_t pus_in_word(const struct partition *partition, uint64_t objects)
{
    uint64_t pus = 0;
    FOR_EACH_BIT (object, objects)
        pus |= partition->head.shape == SHAPE_SINGLE ? bit_of(partition->first_pu[object])
                                                     : partition->span_bits[object];
    return pus;
}

/*
 * A machine that fits a word takes the same steps within a register, and leaves all that is unusual
 * or wrong to translate_any. At 16 PUs translate-set is 2.7x without this, and its floor is 8.
 */
int topoidx_translate_set(const topoidx_t *t, topoidx_space_t from, const topoidx_set_t *in,
                          topoidx_space_t to, topoidx_set_t *out, unsigned flags)
{
    if (UNLIKELY(!t || !t->fits_word || !in || in->end != 1 || !out) ||
        UNLIKELY(flags & ~KNOWN_FLAGS) || UNLIKELY((unsigned)(from | to) >= SPACE_END) ||
        UNLIKELY(!t->routes.nests_in[to]))
        return translate_any(t, from, in, to, out, flags);
    uint64_t pus = in->words[0], ids = 0;
    if (UNLIKELY(from != PHYSICAL_PU)) {
        if (!t->routes.nests_in[from] || highest_bit(pus) >= t->routes.limit[from])
            return translate_any(t, from, in, to, out, flags);
        pus = pus_in_word(t->of_column[tix_spaces[from].column], pus);
    }
    const uint16_t *id_of_pu = t->routes.id_of_pu[to];
    size_t any = 0;
    FOR_EACH_BIT (pu, pus) {
        ids |= bit_of(id_of_pu[pu]);
        any |= id_of_pu[pu];
    }
    if (UNLIKELY(any >= WORD_BITS))
        return translate_any(t, from, in, to, out, flags);
    if (UNLIKELY(flags & TOPOIDX_WHOLE))
        FOR_EACH_BIT (outside, pus_in_word(t->of_column[tix_spaces[to].column], ids) & ~pus)
            ids &= ~bit_of(id_of_pu[outside]);
    return set_assign_word(out, ids);
}
