/* Translating single ids, and arrays of them. */
#include "query/objects.h"
#include "set/format.h"

/*
 * Where each object of `from` lies within one of `to`, an answer is two reads: the object's first
 * PU, then that PU's id. NO_ID leaves it to find_container, which finds the answer or the cause.
 */
static ALWAYS_INLINE size_t by_first_pu(const topoidx_t *t, unsigned from, unsigned id, unsigned to)
{
    const struct routes *routes = &t->routes;
    if (UNLIKELY((from | to) >= SPACE_END) ||
        UNLIKELY(!(routes->nests_in[from] & routes->partition_bit[to])) ||
        UNLIKELY(id >= routes->limit[from]))
        return NO_ID;
    return routes->id_of_pu[to][routes->first_pu[from][id]];
}

/* The nearest node that is local to all of some PUs, or NO_ID. `pus` is trimmed, and not empty. */
static size_t nearest_holding_node(const topoidx_t *t, const struct draft *pus)
{
    size_t first_pu = pus->first * WORD_BITS + lowest_bit(pus->words[pus->first]);
    size_t node = t->of_column[TOPOIDX_NUMA]->id_of_pu[first_pu];
    for (; node != NO_ID; node = t->facts.wider_node[node]) {
        struct draft local;
        tix_pus_of_object(t, TOPOIDX_NUMA, node, &local);
        size_t at = pus->first;
        while (at < pus->end && !(pus->words[at] & ~local.words[at]))
            at++;
        if (at == pus->end)
            break;
    }
    return node;
}

static COLD int refuse_several(const struct space *from, int id, const struct space *to,
                               const struct draft *touched)
{
    struct object_name source, target;
    struct brief_list brief;
    return FAIL(TOPOIDX_EAMBIGUOUS, "%s is not within one %s: it touches %s; translate it as a set",
                tix_name_object(&source, from, id), tix_name_object(&target, to, -1),
                to->label == NO_LABEL
                    ? tix_brief_list(&brief, touched->words, touched->first, touched->end)
                    : "several");
}

/* Looks at all of an object's PUs, for the one object of `to` that they are in. */
static int find_container(const topoidx_t *t, const struct space *from, int id, size_t object,
                          const struct space *to)
{
    struct draft pus, touched;
    struct object_name name;
    tix_pus_of_object(t, from->column, object, &pus);
    draft_trim(&pus);
    if (!pus.end)
        return FAIL(TOPOIDX_ENOTFOUND, "%s has no CPUs", tix_name_object(&name, from, id));
    bool lacking = !tix_objects_of_pus(t, to->column, window_of_draft(&pus), &touched);
    draft_trim(&touched);
    if (!touched.end)
        return tix_refuse_unnumbered(t, from, id, to);
    size_t node = to->column == TOPOIDX_NUMA ? nearest_holding_node(t, &pus) : NO_ID;
    if (node != NO_ID)
        return (int)node;
    uint64_t word = touched.words[touched.first];
    if (touched.end - touched.first > 1 || (word & (word - 1)))
        return refuse_several(from, id, to, &touched);
    /* The scheduler and a cpuset number an object by the PUs that they keep. Hardware does not. */
    struct object_name target;
    if (lacking && (to->value & (TOPOIDX_LOGICAL | TOPOIDX_PHYSICAL)))
        return FAIL(TOPOIDX_ENOTFOUND,
                    "%s is not within one %s: some of its PUs have none; translate it as a set",
                    tix_name_object(&name, from, id), tix_name_object(&target, to, -1));
    return (int)(touched.first * WORD_BITS + lowest_bit(word));
}

static NEVER_INLINE int translate_any(const topoidx_t *t, topoidx_space_t from_value, int id,
                                      topoidx_space_t to_value)
{
    const struct space *from, *to;
    if (!t)
        return FAIL(TOPOIDX_EINVAL, "topoidx_translate: t must not be NULL");
    TRY(find_space(from_value, &from));
    TRY(find_space(to_value, &to));
    TRY(check_unique(t, from));
    TRY(check_known(t, to_value));
    int object = object_of_id(t, from, id);
    if (object < 0)
        return tix_refuse_id(t, from, id);

    /* Within one column an object is itself, even if it is a node that has no CPUs of its own. */
    if (from->column != to->column) {
        size_t container = by_first_pu(t, tix_space_of_column[from->column], (unsigned)object,
                                       tix_space_of_column[to->column]);
        object =
            container != NO_ID ? (int)container : find_container(t, from, id, (size_t)object, to);
        TRY(object);
    }
    int answer = id_of_object(t, to, (size_t)object);
    return answer == NO_OS_INDEX ? tix_refuse_unnumbered(t, from, id, to) : answer;
}

int topoidx_translate(const topoidx_t *t, topoidx_space_t from, int id, topoidx_space_t to)
{
    size_t answer = LIKELY(t) ? by_first_pu(t, (unsigned)from, (unsigned)id, (unsigned)to) : NO_ID;
    return LIKELY(answer != NO_ID) ? (int)answer : translate_any(t, from, id, to);
}

int topoidx_translate_array(const topoidx_t *t, topoidx_space_t from, const int *ids, size_t n,
                            topoidx_space_t to, int *out)
{
    const struct space *space;
    if (!t || (n && (!ids || !out)))
        return FAIL_NULL("t, ids and out");
    TRY(find_space(from, &space));
    TRY(find_space(to, &space));
    /* A first pass, so that a failure leaves `out` as it was. */
    for (size_t i = 0; i < n; i++)
        TRY(topoidx_translate(t, from, ids[i], to));
    for (size_t i = 0; i < n; i++)
        out[i] = topoidx_translate(t, from, ids[i], to);
    return 0;
}
