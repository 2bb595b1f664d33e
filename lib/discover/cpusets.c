/* Which PUs are online, allowed, missing, and performance cores. */
#include <string.h>

#include "discover/partial.h"

#define PERFORMANCE_CORES "/sys/devices/cpu_core/cpus"

static int list_online(struct arena *arena, struct tree *tree)
{
    ALLOCATE(arena, tree->online, tree->word_count);
    for (size_t i = 0; i < tree->object_count; i++) {
        if (tree->objects[i].kind != KIND_PU)
            continue;
        size_t pu = (size_t)tree->objects[i].os_index;
        if (has_bit(tree->online, pu))
            return FAIL(TOPOIDX_EFORMAT, "two PUs have P#%zu", pu);
        add_bit(tree->online, pu);
    }
    return 0;
}

static int list_missing(struct arena *arena, hwloc_const_bitmap_t complete, struct tree *tree)
{
    int last = hwloc_bitmap_last(complete);
    size_t count = words_for(last > TOPOIDX_MAX_ID ? TOPOIDX_MAX_ID : (size_t)(last + 1L));
    ALLOCATE(arena, tree->missing, count);
    tix_copy_bitmap(complete, tree->missing, count);
    for (size_t at = 0; at < count && at < tree->word_count; at++)
        tree->missing[at] &= ~tree->online[at];
    while (count && !tree->missing[count - 1])
        count--;
    tree->missing_word_count = count;
    return 0;
}

/* The kernel's list holds on every hwloc version, and inside a cpuset. */
static int list_performance(const struct survey *survey, hwloc_bitmap_t pus)
{
    struct tree *tree = &survey->discovery->tree;
    TRY(tix_system_list(system_of(survey), &tree->listed_performance, PERFORMANCE_CORES));
    for (size_t pu = 0; tree->listed_performance && pu < tree->word_count * WORD_BITS; pu++)
        if (has_bit(tree->listed_performance, pu))
            hwloc_bitmap_set(pus, (unsigned)pu);
    ALLOCATE(survey->discovery->arena, tree->performance, tree->word_count);
    TRY(tix_hwloc_performance_pus(survey->topology, pus));
    tix_copy_bitmap(pus, tree->performance, tree->word_count);
    /* Before 2.4, hwloc passes over the kinds in XML. */
    tree->ecores_unknown = survey->xml && tix_hwloc_kind_count(survey->topology) < 0 &&
                           strstr(survey->xml, "value=\"IntelCore\"") &&
                           strstr(survey->xml, "value=\"IntelAtom\"");
    return 0;
}

/* hwloc 1.x has an infinite set on a machine without nodes. */
static int list_allowed_nodes(struct arena *arena, hwloc_const_bitmap_t nodes, struct tree *tree)
{
    int last = nodes ? hwloc_bitmap_last(nodes) : -1;
    if (last < 0)
        return 0;
    tree->allowed_node_word_count = last / WORD_BITS + 1;
    ALLOCATE(arena, tree->allowed_nodes, tree->allowed_node_word_count);
    tix_copy_bitmap(nodes, tree->allowed_nodes, tree->allowed_node_word_count);
    return 0;
}

int tix_survey_cpusets(const struct survey *survey)
{
    struct discovery *discovery = survey->discovery;
    struct tree *tree = &discovery->tree;
    TRY(list_online(discovery->arena, tree));
    ALLOCATE(discovery->arena, tree->allowed, tree->word_count);
    tix_copy_bitmap(hwloc_topology_get_allowed_cpuset(survey->topology), tree->allowed,
                    tree->word_count);
    for (size_t at = 0; at < tree->word_count; at++)
        tree->allowed[at] &= tree->online[at];
    TRY(list_allowed_nodes(discovery->arena, hwloc_topology_get_allowed_nodeset(survey->topology),
                           tree));
    TRY(list_missing(discovery->arena, hwloc_topology_get_complete_cpuset(survey->topology), tree));
    hwloc_bitmap_t scratch = hwloc_bitmap_alloc();
    int result = scratch ? list_performance(survey, scratch) : FAIL_NO_MEMORY();
    if (result == 0 && !survey->system_root && !discovery->partial)
        result = tix_refuse_if_saved_in_part(survey, scratch);
    hwloc_bitmap_free(scratch);
    return result;
}
