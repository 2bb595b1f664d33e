#include "discover/nodes.h"

#include <string.h>

#include "discover/xml_text.h"

/* hwloc 1.x has nested nodes at several depths, where asking for them by type finds none. */
static hwloc_obj_t next_node(hwloc_topology_t topology, hwloc_obj_t node)
{
    if (hwloc_get_type_depth(topology, HWLOC_OBJ_NUMANODE) != HWLOC_TYPE_DEPTH_MULTIPLE)
        return hwloc_get_next_obj_by_type(topology, HWLOC_OBJ_NUMANODE, node);
    if (node && node->next_cousin)
        return node->next_cousin;
    hwloc_obj_t first = hwloc_get_root_obj(topology);
    for (auto depth = node ? node->depth + 1 : 1; first && first->type != HWLOC_OBJ_NUMANODE;)
        first = hwloc_get_obj_by_depth(topology, depth++, 0);
    return first;
}

/* hwloc 1.x has no node on a machine with one, and gives its memory to the root. */
static int list_memory(const struct survey *survey)
{
    hwloc_topology_t topology = survey->topology;
    struct node_memory *table = &survey->discovery->tree.memory;
    size_t most = 1;
    for (hwloc_obj_t node = nullptr; (node = next_node(topology, node));)
        most++;
    ALLOCATE(survey->discovery->arena, table->os_index, most);
    ALLOCATE(survey->discovery->arena, table->bytes, most);
    for (hwloc_obj_t node = nullptr; (node = next_node(topology, node)); table->count++) {
        table->os_index[table->count] = (int32_t)node->os_index;
        table->bytes[table->count] = tix_hwloc_memory(node);
    }
    if (!table->count)
        table->bytes[table->count++] = tix_hwloc_memory(hwloc_get_root_obj(topology));
    return 0;
}

static int list_distances(const struct survey *survey)
{
    struct discovery *discovery = survey->discovery;
    struct distances *table = &discovery->tree.distances;
    discovery->facts.told.distances =
        tix_hwloc_shows_distances(survey->topology) ? TOLD : NOT_IN_HWLOC;
    TRY(tix_hwloc_distances(discovery->arena, survey->topology, table));
    return survey->xml && !table->count ? tix_xml_distances(discovery->arena, survey->xml, table)
                                        : 0;
}

/* A kind whose PUs are all offline is left out. */
static int copy_kinds(const struct survey *survey, int count, uint64_t *kinds)
{
    const struct tree *tree = &survey->discovery->tree;
    struct facts *facts = &survey->discovery->facts;
    hwloc_bitmap_t pus = hwloc_bitmap_alloc();
    int result = pus ? 0 : FAIL_NO_MEMORY();
    for (int kind = 0; result == 0 && kind < count; kind++) {
        uint64_t *words = kinds + facts->kind_word_count, any = 0;
        result = tix_hwloc_kind_pus(survey->topology, kind, pus);
        tix_copy_bitmap(pus, words, tree->word_count);
        for (size_t at = 0; at < tree->word_count; at++)
            any |= words[at] &= tree->online[at];
        facts->kind_word_count += any ? (uint32_t)tree->word_count : 0;
    }
    hwloc_bitmap_free(pus);
    return result;
}

/* Without cpufreq, hwloc before 2.10 finds one kind where the kernel lists performance cores. */
static void part_performance_cores(const struct tree *tree, uint64_t *kinds, struct facts *facts)
{
    uint64_t slow = 0, fast = 0;
    for (size_t at = 0; at < tree->word_count; at++) {
        slow |= tree->online[at] & ~tree->listed_performance[at];
        fast |= tree->online[at] & tree->listed_performance[at];
    }
    for (size_t at = 0; slow && fast && at < tree->word_count; at++) {
        kinds[at] = tree->online[at] & ~tree->listed_performance[at];
        kinds[tree->word_count + at] = tree->online[at] & tree->listed_performance[at];
        facts->kind_word_count = 2 * (uint32_t)tree->word_count;
    }
}

/* Whether an hwloc that did not look for kinds could have found any. */
static bool may_have_kinds(const struct survey *survey)
{
    hwloc_obj_t root = hwloc_get_root_obj(survey->topology);
    return survey->xml ? strstr(survey->xml, "<cpukind") != nullptr
                       : !hwloc_obj_get_info_by_name(root, "SyntheticDescription");
}

static int list_kinds(const struct survey *survey)
{
    const struct tree *tree = &survey->discovery->tree;
    struct facts *facts = &survey->discovery->facts;
    int count = tix_hwloc_kind_count(survey->topology);
    facts->told.kinds = count < 0 && may_have_kinds(survey) ? NOT_IN_HWLOC : TOLD;
    if (count < 0)
        return 0;
    if ((size_t)count > MOST_KINDS)
        return FAIL(TOPOIDX_ELIMIT, "%d kinds of CPU are past the limit of %zu", count, MOST_KINDS);
    uint64_t *kinds;
    ALLOCATE(survey->discovery->arena, kinds, (size_t)(count + 2) * tree->word_count);
    TRY(copy_kinds(survey, count, kinds));
    if (tree->listed_performance && facts->kind_word_count <= tree->word_count)
        part_performance_cores(tree, kinds, facts);
    facts->kinds = facts->kind_word_count ? kinds : nullptr;
    return 0;
}

int tix_survey_nodes_and_kinds(const struct survey *survey)
{
    TRY(list_memory(survey));
    TRY(list_distances(survey));
    return list_kinds(survey);
}
