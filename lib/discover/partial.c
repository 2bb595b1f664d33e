#include "discover/partial.h"

#include "discover/xml_text.h"
#include "set/format.h"

#define CURE                                                                                       \
    "save it with 'lstopo --disallowed --whole-io' (--whole-system before hwloc 2.1), or set the " \
    "partial option"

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

static int refuse_missing_cpus(const struct tree *tree)
{
    struct brief_list brief;
    return FAIL(TOPOIDX_EPARTIAL,
                "this was saved inside a cpuset and lacks CPUs %s, which shifts every id; " CURE,
                tix_brief_list(&brief, tree->missing, 0, tree->missing_word_count));
}

/* CPUs that a cpuset hid still have a place below the root. Offline CPUs have none. */
static int refuse_hidden_cpus(const struct survey *survey, hwloc_bitmap_t hidden)
{
    const struct tree *tree = &survey->discovery->tree;
    hwloc_obj_t root = hwloc_get_root_obj(survey->topology);
    hwloc_bitmap_zero(hidden);
    if (survey->xml)
        TRY(tix_xml_add_known_pus(survey->xml, root, hidden));
    else
        add_pus_known_below(root, root, hidden);
    hwloc_bitmap_andnot(hidden, hidden, root->cpuset);
    uint64_t *words;
    ALLOCATE(survey->discovery->arena, words, tree->missing_word_count);
    tix_copy_bitmap(hidden, words, tree->missing_word_count);
    for (size_t at = 0; at < tree->missing_word_count; at++)
        if (words[at] & tree->missing[at])
            return refuse_missing_cpus(tree);
    return 0;
}

/* A socket that was hidden with its memory leaves only its node's number, in the root. */
static int refuse_hidden_nodes(const struct survey *survey, hwloc_bitmap_t hidden)
{
    hwloc_obj_t root = hwloc_get_root_obj(survey->topology);
    if (!root->complete_nodeset || hwloc_bitmap_weight(root->complete_nodeset) < 2 ||
        (!hwloc_obj_get_info_by_name(root, "LinuxCgroup") &&
         !hwloc_obj_get_info_by_name(root, "LinuxCpuset")))
        return 0;
    hwloc_bitmap_copy(hidden, root->complete_nodeset);
    for (hwloc_obj_t node = nullptr;
         (node = hwloc_get_next_obj_by_type(survey->topology, HWLOC_OBJ_NUMANODE, node));)
        hwloc_bitmap_clr(hidden, node->os_index);
    if (hwloc_bitmap_iszero(hidden))
        return 0;
    if (survey->discovery->tree.missing_word_count)
        return refuse_missing_cpus(&survey->discovery->tree);
    return FAIL(TOPOIDX_EPARTIAL,
                "this was saved inside a cpuset and lacks NUMA node P#%d, which shifts ids; " CURE,
                hwloc_bitmap_first(hidden));
}

/* Linux knows a package or a cache only by its CPUs. A restriction keeps one that has memory. */
static bool has_emptied_object(hwloc_obj_t object)
{
    enum kind kind = KIND_GROUP;
    if (tix_hwloc_role(object, &kind) == ROLE_IN_TREE && kind != KIND_GROUP &&
        object->complete_cpuset && hwloc_bitmap_iszero(object->complete_cpuset))
        return true;
    for (unsigned i = 0; i < object->arity; i++)
        if (has_emptied_object(object->children[i]))
            return true;
    return false;
}

int tix_refuse_if_saved_in_part(const struct survey *survey, hwloc_bitmap_t scratch)
{
    const struct tree *tree = &survey->discovery->tree;
    bool all_allowed = true; /* only a view past the cpuset has CPUs that are not */
    for (size_t at = 0; at < tree->word_count; at++)
        all_allowed &= tree->allowed[at] == tree->online[at];
    if (all_allowed && tree->missing_word_count)
        TRY(refuse_hidden_cpus(survey, scratch));
    if (all_allowed)
        TRY(refuse_hidden_nodes(survey, scratch));
    if (has_emptied_object(hwloc_get_root_obj(survey->topology)) ||
        (survey->xml && tix_xml_has_emptied_object(survey->xml)))
        return FAIL(TOPOIDX_EPARTIAL,
                    "this has a package or cache without CPUs, as 'lstopo --restrict' leaves, "
                    "which shifts every id; " CURE);
    return 0;
}
