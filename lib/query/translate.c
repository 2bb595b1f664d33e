/* Translating single ids, and arrays of them. */
#include "query/objects.h"
#include "query/route.h"
#include "set/format.h"

static bool holds_word(const struct object_pus *holder, size_t *span, size_t word, uint64_t bits)
{
    while (*span < holder->count && holder->word[*span] < word)
        ++*span;
    return *span < holder->count && holder->word[*span] == word && !(bits & ~holder->bits[*span]);
}

/* The nearest node that is local to all of some PUs, or NO_ID. */
static size_t nearest_holding_node(const topoidx_t *t, const struct object_pus *pus,
                                   size_t first_pu)
{
    const struct partition *nodes = t->of_column[TOPOIDX_NUMA];
    size_t node = nodes->id_of_pu[first_pu];
    for (; node != NO_ID; node = t->facts.wider_node[node]) {
        struct object_pus local;
        get_object_pus(nodes, node, &local);
        size_t i = 0, span = 0;
        while (i < pus->count &&
               (!pus->bits[i] || holds_word(&local, &span, pus->word[i], pus->bits[i])))
            i++;
        if (i == pus->count)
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
static NEVER_INLINE int find_container(const topoidx_t *t, const struct space *from, int id,
                                       size_t object, const struct space *to)
{
    const struct partition *source = t->of_column[from->column];
    struct object_pus pus;
    get_object_pus(source, object, &pus);
    struct draft touched;
    draft_init(&touched);
    uint64_t any_pu = 0, lacking = 0;
    for (size_t i = 0; i < pus.count; i++) {
        any_pu |= pus.bits[i];
        lacking |= add_objects_of_word(t, to->column, pus.word[i], pus.bits[i], &touched);
    }
    struct object_name name;
    if (!any_pu)
        return FAIL(TOPOIDX_ENOTFOUND, "%s has no CPUs", tix_name_object(&name, from, id));
    if (!touched.end)
        return tix_refuse_unnumbered(t, from, id, to);
    size_t node = to->column == TOPOIDX_NUMA
                      ? nearest_holding_node(t, &pus, source->first_pu[object])
                      : NO_ID;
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
        struct route route;
        bool routed = find_route(t, tix_space_of_column[from->column],
                                 tix_space_of_column[to->column], &route);
        size_t container = routed ? follow_route(&route, object) : NO_ID;
        object =
            container != NO_ID ? (int)container : find_container(t, from, id, (size_t)object, to);
        TRY(object);
    }
    int answer = id_of_object(t, to, (size_t)object);
    return answer == NO_OS_INDEX ? tix_refuse_unnumbered(t, from, id, to) : answer;
}

/* To the P# of a node, socket or core, by way of its logical id. */
static NEVER_INLINE int translate_to_label(const topoidx_t *t, topoidx_space_t from, int id,
                                           topoidx_space_t to)
{
    struct route route;
    if (t && (unsigned)to < SPACE_END && tix_spaces[to].value && tix_spaces[to].label != NO_LABEL &&
        find_route(t, from, TOPOIDX_LOGICAL | (to & LEVEL_MASK), &route)) {
        size_t object = follow_route(&route, id);
        int answer = object == NO_ID ? NO_OS_INDEX : id_of_object(t, &tix_spaces[to], object);
        if (LIKELY(answer != NO_OS_INDEX))
            return answer;
    }
    return translate_any(t, from, id, to);
}

int topoidx_translate(const topoidx_t *t, topoidx_space_t from, int id, topoidx_space_t to)
{
    struct route route;
    if (LIKELY(t) && find_route(t, from, to, &route)) {
        size_t answer = follow_route(&route, id);
        if (LIKELY(answer != NO_ID))
            return (int)answer;
    }
    return translate_to_label(t, from, id, to);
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
    struct route route = {0};
    size_t routed = 0;
    if (find_route(t, from, to, &route))
        while (routed < n && follow_route(&route, ids[routed]) != NO_ID)
            routed++;
    for (size_t i = routed; i < n; i++)
        TRY(topoidx_translate(t, from, ids[i], to));
    for (size_t i = 0; i < routed; i++)
        out[i] = route.id_of_pu[route.first_pu[ids[i]]];
    for (size_t i = routed; i < n; i++)
        out[i] = topoidx_translate(t, from, ids[i], to);
    return 0;
}
