/* Messages for ids that cannot be answered. Each names the id, the cause and the way on. */
#include "query/objects.h"
#include "set/format.h"

static const char *list_ids(const topoidx_t *t, const struct space *space, struct brief_list *brief)
{
    if (space->value == PHYSICAL_PU)
        return tix_brief_list(brief, t->facts.online, 0, t->word_count);
    struct draft ids;
    draft_init(&ids);
    for (size_t object = 0; object < t->of_column[space->column]->head.count; object++) {
        int id = id_of_object(t, space, object);
        if (id > TOPOIDX_MAX_ID)
            return "other numbers";
        if (id >= 0)
            draft_add(&ids, (size_t)id);
    }
    return tix_brief_list(brief, ids.words, ids.first, ids.end);
}

int tix_refuse_id(const topoidx_t *t, const struct space *space, int id)
{
    struct object_name name;
    struct brief_list brief;
    const char *ids = list_ids(t, space, &brief);
    if (space->value == PHYSICAL_PU && (unsigned)id / WORD_BITS < t->facts.missing_word_count &&
        has_bit(t->facts.missing, (unsigned)id))
        return FAIL(TOPOIDX_ENOTFOUND,
                    "%s is missing: it is offline, or was hidden when the machine was saved; this "
                    "machine has %s",
                    tix_name_object(&name, space, id), ids);
    if (id < 0)
        return FAIL(TOPOIDX_ENOTFOUND, "no %s %d: this machine has %s",
                    tix_name_object(&name, space, id), id, ids);
    return FAIL(TOPOIDX_ENOTFOUND, "no %s: this machine has %s", tix_name_object(&name, space, id),
                ids);
}

static const char *why_unscheduled(const struct settings *settings)
{
    if (!settings->threads_per_core)
        return "it is on an efficiency core, which the scheduler leaves out unless they are "
               "allowed";
    if (settings->allow_ecores)
        return "it is past the threads per core that the scheduler uses";
    return "it is past the threads per core that the scheduler uses, or on an efficiency core";
}

int tix_refuse_unnumbered(const topoidx_t *t, const struct space *from, int id,
                          const struct space *to)
{
    const char *cause = "the machine has none there";
    if (to->value & TOPOIDX_ABSTRACT)
        cause = why_unscheduled(&t->facts.settings);
    else if (to->value & TOPOIDX_VISIBLE)
        cause = "it is outside the allowed set";
    else if (to->label != NO_LABEL && to->label != LABEL_NUMA)
        cause = "the system gives it no P#";
    struct object_name source, target;
    return FAIL(TOPOIDX_ENOTFOUND, "%s has no %s: %s", tix_name_object(&source, from, id),
                tix_name_object(&target, to, -1), cause);
}

int tix_refuse_abstract(void)
{
    return FAIL(TOPOIDX_ENOTFOUND,
                "abstract ids are unknown: cores differ in their threads or their L2, and the "
                "source does not tell "
                "which are efficiency cores; give hwloc XML, or allow efficiency cores");
}

int tix_refuse_repeated(const struct space *space)
{
    struct object_name name;
    return FAIL(
        TOPOIDX_EAMBIGUOUS,
        "%s numbers repeat on this machine, so one may mean several: use PU P#, or logical ids",
        tix_name_object(&name, space, -1));
}

int tix_refuse_pus(const topoidx_t *t, const topoidx_set_t *set)
{
    const struct space *space = &tix_spaces[PHYSICAL_PU];
    int pu = topoidx_set_next(set, -1);
    while (pu >= 0 && object_of_id(t, space, pu) >= 0)
        pu = topoidx_set_next(set, pu);
    return tix_refuse_id(t, space, pu);
}

int tix_check_pu_sets(const topoidx_t *t, const topoidx_set_t *const *sets, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        int result = sets[i] ? check_pus(t, sets[i]) : 0;
        if (UNLIKELY(result < 0))
            return FAIL(result, "sets[%zu]: %s", i, topoidx_last_error());
    }
    return 0;
}
