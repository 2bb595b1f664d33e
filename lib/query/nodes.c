/* The memory and distances of NUMA nodes, and the kinds of CPU. */
#include "query/nodes.h"

#include "query/objects.h"

int tix_refuse_untold(enum told told, const char *fact)
{
    if (told == NOT_IN_SOURCE)
        return FAIL(TOPOIDX_ENOTFOUND,
                    "the source does not tell %s: open the machine itself, or XML that 'lstopo "
                    "--disallowed' saved there",
                    fact);
    if (told == NOT_IN_HWLOC)
        return FAIL(TOPOIDX_EUNSUPPORTED,
                    "the hwloc that read this machine did not look for %s: it takes 2.4 or later, "
                    "with no flag that leaves them out",
                    fact);
    return FAIL(TOPOIDX_EUNSUPPORTED,
                "a snapshot of libtopoidx 1.0 lacks %s: save it again from the machine or its XML",
                fact);
}

static inline int logical_node(const topoidx_t *t, int node)
{
    const struct labels *labels = &t->tables.labels[LABEL_NUMA];
    size_t found =
        node < 0 || labels->head.repeats ? NO_ID : labels->slots[find_label_slot(labels, node)];
    /* The translation words the refusal. */
    return LIKELY(found != NO_ID) ? (int)found
                                  : topoidx_translate(t, TOPOIDX_PHYSICAL | TOPOIDX_NUMA, node,
                                                      TOPOIDX_LOGICAL | TOPOIDX_NUMA);
}

int topoidx_numa_memory(const topoidx_t *t, int node, uint64_t *bytes)
{
    if (!t || !bytes)
        return FAIL_NULL("t and bytes");
    int logical = logical_node(t, node);
    TRY(logical);
    if (t->facts.told.memory != TOLD)
        return tix_refuse_untold(t->facts.told.memory, "node memory");
    *bytes = t->facts.memory[logical];
    return 0;
}

int topoidx_numa_distance(const topoidx_t *t, int from, int to)
{
    if (!t)
        return FAIL_NULL("t");
    int row = logical_node(t, from);
    TRY(row);
    int column = logical_node(t, to);
    TRY(column);
    if (!t->facts.distances && t->facts.told.distances != TOLD)
        return tix_refuse_untold(t->facts.told.distances, "node distances");
    int distance = node_distance(&t->facts, (size_t)row, (size_t)column);
    if (distance == UNKNOWN_DISTANCE)
        return FAIL(TOPOIDX_ENOTFOUND,
                    "the firmware's table has no distance from node P#%d to P#%d", from, to);
    return distance;
}

static inline int count_kinds(const struct facts *facts)
{
    if (facts->told.kinds != TOLD)
        return tix_refuse_untold(facts->told.kinds, "CPU kinds");
    return facts->kind_word_count > facts->word_count
               ? (int)(facts->kind_word_count / facts->word_count)
               : 1;
}

int topoidx_cpu_kind_count(const topoidx_t *t)
{
    return t ? count_kinds(&t->facts) : FAIL_NULL("t");
}

int topoidx_cpu_kind_cpus(const topoidx_t *t, int kind, topoidx_set_t *out)
{
    if (!t || !out)
        return FAIL_NULL("t and out");
    const struct facts *facts = &t->facts;
    int count = count_kinds(facts);
    TRY(count);
    if (kind < 0 || kind >= count)
        return FAIL(TOPOIDX_ENOTFOUND, "no CPU kind %d: this machine has %d, from 0", kind, count);
    if (!facts->kind_word_count)
        return topoidx_get_online(t, out);
    return tix_set_assign(out, facts->kinds + (size_t)kind * facts->word_count, 0,
                          facts->word_count);
}
