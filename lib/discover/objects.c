/* Copies hwloc's tree, with NUMA nodes as leaves and without offline PUs. */
#include "base/bits.h"
#include "discover/survey.h"

struct walk {
    struct survey *survey;
    struct tree *tree;
    uint32_t last_node_holder;
    size_t pu_count, node_count;
};

static size_t count_objects(hwloc_topology_t topology, hwloc_obj_t object)
{
    size_t count = object->type == HWLOC_OBJ_NUMANODE || object->type == HWLOC_OBJ_PU ? 2 : 1;
    for (hwloc_obj_t child = nullptr; (child = hwloc_get_next_child(topology, object, child));)
        count += count_objects(topology, child);
    return count;
}

static uint32_t add_object(struct tree *tree, enum kind kind, uint32_t holder, hwloc_obj_t object)
{
    bool in_io_group = tree->object_count && tree->objects[holder].kind == KIND_IO_GROUP;
    tree->objects[tree->object_count] = (struct object){
        .kind = kind,
        .parent = in_io_group ? tree->objects[holder].parent : holder,
        .io_group = in_io_group ? holder : TREE_ROOT,
        .os_index = object->os_index > INT32_MAX ? NO_OS_INDEX : (int32_t)object->os_index,
        .depth = (int32_t)object->depth,
        .pu_count = kind == KIND_PU,
    };
    return (uint32_t)tree->object_count++;
}

static int add_pu(struct walk *walk, hwloc_obj_t pu, uint32_t *holder)
{
    if (pu->os_index > INT32_MAX)
        return FAIL(TOPOIDX_EFORMAT, "PU L#%u has no P#", pu->logical_index);
    if (pu->os_index > TOPOIDX_MAX_ID)
        return FAIL(TOPOIDX_ELIMIT, "PU P#%u is past the largest id, %d", pu->os_index,
                    TOPOIDX_MAX_ID);
    if (walk->survey->online && !hwloc_bitmap_isset(walk->survey->online, pu->os_index)) {
        walk->tree->order_is_stale = true;
        return 0;
    }
    /* hwloc may attach a node or a device to a PU. A group takes those, and the PU stays a leaf. */
    if (hwloc_get_next_child(walk->survey->topology, pu, nullptr))
        *holder = add_object(walk->tree, KIND_GROUP, *holder, pu);
    add_object(walk->tree, KIND_PU, *holder, pu);
    walk->pu_count++;
    if (pu->os_index >= walk->tree->word_count * WORD_BITS)
        walk->tree->word_count = pu->os_index / WORD_BITS + 1;
    return 0;
}

static void add_node(struct walk *walk, hwloc_obj_t node, uint32_t holder)
{
    add_object(walk->tree, KIND_NUMA, holder, node);
    walk->last_node_holder = holder;
    walk->node_count++;
}

static int visit(struct walk *walk, hwloc_obj_t object, uint32_t parent);

static int visit_children(struct walk *walk, hwloc_obj_t object, uint32_t holder)
{
    for (hwloc_obj_t child = nullptr;
         (child = hwloc_get_next_child(walk->survey->topology, object, child));)
        TRY(visit(walk, child, holder));
    return 0;
}

static int visit(struct walk *walk, hwloc_obj_t object, uint32_t parent)
{
    struct survey *survey = walk->survey;
    enum kind kind = KIND_GROUP;
    enum role role = tix_hwloc_role(object, &kind);
    uint32_t holder = parent;
    /* hwloc makes these only when asked for devices, which must not change any id. */
    if (survey->is_own_discovery && tix_hwloc_is_io_group(object)) {
        kind = KIND_IO_GROUP;
        walk->tree->order_is_stale = true;
    }
    if (role == ROLE_IN_TREE && kind == KIND_PU)
        TRY(add_pu(walk, object, &holder));
    else if (role == ROLE_NODE_IN_TREE && tix_hwloc_is_beside_previous_node(object))
        holder = walk->last_node_holder;
    else if (role == ROLE_IN_TREE || role == ROLE_NODE_IN_TREE)
        holder = add_object(walk->tree, kind, parent, object);
    else if (role == ROLE_PCI_DEVICE && survey->functions)
        survey->functions[survey->function_count++] = (struct pci_function){object, parent};
    TRY(visit_children(walk, object, holder));
    if (role == ROLE_NODE || role == ROLE_NODE_IN_TREE)
        add_node(walk, object, holder);
    return 0;
}

int tix_survey_objects(struct survey *survey)
{
    struct discovery *discovery = survey->discovery;
    struct tree *tree = &discovery->tree;
    hwloc_obj_t root = hwloc_get_root_obj(survey->topology);
    size_t most = count_objects(survey->topology, root) + 1;
    ALLOCATE(discovery->arena, tree->objects, most);
    if (discovery->devices)
        ALLOCATE(discovery->arena, survey->functions, most);

    struct walk walk = {.survey = survey, .tree = tree};
    TRY(visit_children(&walk, root, add_object(tree, KIND_GROUP, TREE_ROOT, root)));
    if (!walk.pu_count)
        return FAIL(TOPOIDX_EFORMAT, "the topology has no online PU");
    if (walk.pu_count > TOPOIDX_MAX_PUS || walk.node_count > TOPOIDX_MAX_PUS)
        return FAIL(TOPOIDX_ELIMIT, "%zu PUs and %zu NUMA nodes are past the limit of %d each",
                    walk.pu_count, walk.node_count, TOPOIDX_MAX_PUS);
    if (!walk.node_count)
        tree->objects[tree->object_count++] =
            (struct object){.kind = KIND_NUMA, .parent = TREE_ROOT};
    for (size_t i = tree->object_count - 1; i > TREE_ROOT; i--)
        tree->objects[tree->objects[i].parent].pu_count += tree->objects[i].pu_count;
    return 0;
}
