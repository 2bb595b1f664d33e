/* Counts, ids and the layout of the machine as a whole. */
#include "query/objects.h"

static int count_of(const topoidx_t *t, int column)
{
    return (int)t->of_column[column == COLUMN_PHYSICAL_PU ? TOPOIDX_PU : column]->head.count;
}

int topoidx_count(const topoidx_t *t, topoidx_space_t space)
{
    const struct space *found;
    if (!t)
        return FAIL_NULL("t");
    TRY(find_space(space, &found));
    TRY(check_known(t, space));
    return count_of(t, found->column);
}

int topoidx_get_ids(const topoidx_t *t, topoidx_space_t space, topoidx_set_t *out)
{
    const struct space *found;
    if (!t || !out)
        return FAIL_NULL("t and out");
    TRY(find_space(space, &found));
    TRY(check_known(t, space));
    if (space == PHYSICAL_PU)
        return topoidx_get_online(t, out);
    size_t count = (size_t)count_of(t, found->column);
    uint64_t words[TOPOIDX_MAX_PUS / WORD_BITS];
    for (size_t at = 0; at < words_for(count); at++)
        words[at] = range_in_word(0, count - 1, at);
    if (found->label == NO_LABEL)
        return tix_set_assign(out, words, 0, words_for(count));
    struct set_view objects;
    return topoidx_translate_set(t, tix_space_of_column[found->column],
                                 tix_set_view(&objects, words, words_for(count)), space, out,
                                 TOPOIDX_SKIP_MISSING);
}

int topoidx_get_online(const topoidx_t *t, topoidx_set_t *out)
{
    return t && out ? tix_set_assign(out, t->facts.online, 0, t->word_count)
                    : FAIL_NULL("t and out");
}

int topoidx_get_allowed(const topoidx_t *t, topoidx_set_t *out)
{
    return t && out ? tix_set_assign(out, t->facts.allowed, 0, t->word_count)
                    : FAIL_NULL("t and out");
}

int topoidx_get_allowed_nodes(const topoidx_t *t, topoidx_set_t *out)
{
    if (!t || !out)
        return FAIL_NULL("t and out");
    if (!t->facts.allowed_nodes)
        return FAIL(TOPOIDX_EUNSUPPORTED,
                    "the allowed nodes are unknown: the cpuset could not be read, or this is a "
                    "snapshot of libtopoidx 1.0; save it again from the machine or its XML");
    return tix_set_assign(out, t->facts.allowed_nodes, 0, t->facts.allowed_node_word_count);
}

int topoidx_get_missing(const topoidx_t *t, topoidx_set_t *out)
{
    return t && out ? tix_set_assign(out, t->facts.missing, 0, t->facts.missing_word_count)
                    : FAIL_NULL("t and out");
}

int topoidx_get_layout(const topoidx_t *t, topoidx_layout_t figure)
{
    if (!t)
        return FAIL_NULL("t");
    if (figure != TOPOIDX_LAYOUT_SOCKET_AS)
        TRY(check_known(t, TOPOIDX_ABSTRACT));
    switch (figure) {
    case TOPOIDX_LAYOUT_CPUS:
        return count_of(t, COLUMN_ABSTRACT_PU);
    case TOPOIDX_LAYOUT_BOARDS:
        return count_of(t, COLUMN_ABSTRACT_BOARD);
    case TOPOIDX_LAYOUT_SOCKETS_PER_BOARD:
        return count_of(t, COLUMN_ABSTRACT_SOCKET) / count_of(t, COLUMN_ABSTRACT_BOARD);
    case TOPOIDX_LAYOUT_CORES_PER_SOCKET:
        return count_of(t, COLUMN_ABSTRACT_CORE) / count_of(t, COLUMN_ABSTRACT_SOCKET);
    case TOPOIDX_LAYOUT_THREADS_PER_CORE:
        return count_of(t, COLUMN_ABSTRACT_PU) / count_of(t, COLUMN_ABSTRACT_CORE);
    case TOPOIDX_LAYOUT_EVEN:
        return t->header->even;
    case TOPOIDX_LAYOUT_SOCKET_AS:
        return t->facts.settings.socket_as;
    case TOPOIDX_LAYOUT_SLURM_BOARDS:
    case TOPOIDX_LAYOUT_SLURM_SOCKETS:
    case TOPOIDX_LAYOUT_SLURM_CORES:
        return tix_slurm_figure(&t->facts.slurm, &t->facts.settings, figure);
    }
    return FAIL(TOPOIDX_EINVAL, "no layout figure %d", (int)figure);
}

bool topoidx_is_bound(const topoidx_t *t, const topoidx_set_t *set)
{
    if (!t || !set || !set->end)
        return false;
    for (size_t at = 0; at < t->word_count; at++)
        if (t->facts.online[at] & ~set_word(set, at))
            return true;
    return false;
}
