/* Which PUs are online, allowed, missing, and performance cores. */
#include <string.h>

#include "discover/survey.h"
#include "discover/xml_text.h"
#include "set/format.h"
#include "set/set.h"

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

static void add_pus_known_below(hwloc_obj_t root, hwloc_obj_t object, hwloc_bitmap_t known)
{
    for (unsigned i = 0; i < object->arity; i++) {
        hwloc_obj_t child = object->children[i];
        if (!child->complete_cpuset)
            continue;
        if (shows_where_pus_are(child->type == HWLOC_OBJ_NUMANODE, child->complete_cpuset, root))
            hwloc_bitmap_or(known, known, child->complete_cpuset);
        else
            add_pus_known_below(root, child, known);
    }
}

/* CPUs that a cpuset hid still have a place below the root. Offline CPUs have none. */
static int refuse_if_saved_in_cpuset(const struct survey *survey, hwloc_bitmap_t hidden)
{
    const struct tree *tree = &survey->discovery->tree;
    hwloc_obj_t root = hwloc_get_root_obj(survey->topology);
    for (size_t at = 0; at < tree->word_count; at++)
        if (tree->allowed[at] != tree->online[at])
            return 0; /* only the whole machine has CPUs that are not allowed */
    if (survey->xml)
        TRY(tix_xml_add_known_pus(survey->xml, root, hidden));
    else
        add_pus_known_below(root, root, hidden);
    hwloc_bitmap_andnot(hidden, hidden, root->cpuset);
    uint64_t *words, any = 0;
    ALLOCATE(survey->discovery->arena, words, tree->missing_word_count);
    tix_copy_bitmap(hidden, words, tree->missing_word_count);
    for (size_t at = 0; at < tree->missing_word_count; at++)
        any |= words[at] & tree->missing[at];
    struct brief_list brief;
    if (!any)
        return 0;
    return FAIL(
        TOPOIDX_EPARTIAL,
        "this was saved inside a cpuset and lacks CPUs %s, which shifts every id; save it with "
        "'lstopo --disallowed' (--whole-system before hwloc 2.1), or set the partial option",
        tix_brief_list(&brief, tree->missing, 0, tree->missing_word_count));
}

/* The kernel's list holds on every hwloc version, and inside a cpuset. */
static int list_performance(const struct survey *survey, hwloc_bitmap_t pus)
{
    struct tree *tree = &survey->discovery->tree;
    TRY(tix_system_list(system_of(survey), &tree->performance, PERFORMANCE_CORES));
    if (tree->performance)
        return 0;
    ALLOCATE(survey->discovery->arena, tree->performance, tree->word_count);
    TRY(tix_hwloc_performance_pus(survey->topology, pus));
    tix_copy_bitmap(pus, tree->performance, tree->word_count);
    return 0;
}

int tix_refuse_if_restricted(const struct survey *survey)
{
    const struct tree *tree = &survey->discovery->tree;
    uint64_t *lacking, any = 0;
    TRY(tix_system_list(system_of(survey), &lacking, CPU_FOLDER "/online"));
    for (size_t at = 0; lacking && at < MAX_WORDS; at++)
        any |= lacking[at] &= at < tree->word_count ? ~tree->online[at] : ALL_BITS;
    struct brief_list brief;
    if (!any)
        return 0;
    return FAIL(TOPOIDX_EPARTIAL,
                "the topology lacks this machine's CPUs %s, which shifts every id: open it before "
                "hwloc_topology_restrict, or set the partial option",
                tix_brief_list(&brief, lacking, 0, MAX_WORDS));
}

static int with_bitmap(int (*step)(const struct survey *, hwloc_bitmap_t),
                       const struct survey *survey)
{
    hwloc_bitmap_t bitmap = hwloc_bitmap_alloc();
    int result = bitmap ? step(survey, bitmap) : FAIL_NO_MEMORY();
    hwloc_bitmap_free(bitmap);
    return result;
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
    if (tree->missing_word_count && !survey->system_root && !discovery->partial)
        TRY(with_bitmap(refuse_if_saved_in_cpuset, survey));
    return with_bitmap(list_performance, survey);
}
