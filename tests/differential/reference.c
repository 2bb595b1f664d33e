#include "reference.h"

hwloc_topology_t load_topology(const char *source, bool whole_system)
{
    hwloc_topology_t topology;
    assert_int_equal(hwloc_topology_init(&topology), 0);
    assert_int_equal(
        hwloc_topology_set_flags(topology, whole_system ? HWLOC_TOPOLOGY_FLAG_WHOLE_SYSTEM : 0), 0);
    assert_int_equal(source[0] == '/' ? hwloc_topology_set_xml(topology, source)
                                      : hwloc_topology_set_synthetic(topology, source),
                     0);
    assert_int_equal(hwloc_topology_load(topology), 0);
    return topology;
}

void add_object(struct objects *objects, hwloc_const_bitmap_t pus, int os_index)
{
    size_t count = (size_t)objects->count++;
    hwloc_bitmap_t *more_pus = reallocarray(objects->pus, count + 1, sizeof(hwloc_bitmap_t));
    int *more_indexes = reallocarray(objects->os_index, count + 1, sizeof(int));
    if (!more_pus || !more_indexes)
        abort();
    (objects->pus = more_pus)[count] = hwloc_bitmap_dup(pus);
    (objects->os_index = more_indexes)[count] = os_index;
}

void free_objects(struct objects *objects)
{
    for (int i = 0; i < objects->count; i++)
        hwloc_bitmap_free(objects->pus[i]);
    free(objects->pus);
    free(objects->os_index);
    *objects = (struct objects){0};
}

static int level_of(hwloc_obj_t object)
{
    char name[32];
    hwloc_obj_type_snprintf(name, sizeof name, object, 0);
    static const char *const names[] = {"PU", "Core", "L1", "L2", "L3", "Package", "", "", "Die"};
    for (int level = 0; level < (int)countof(names); level++)
        if (!strcmp(name, names[level]) ||
            (name[0] == 'L' && !strcmp(name, text("%sd", names[level]))))
            return level;
    return -1;
}

static void collect(hwloc_obj_t object, struct reference *reference)
{
    int level = object->cpuset && !hwloc_bitmap_iszero(object->cpuset) ? level_of(object) : -1;
    if (level >= 0)
        add_object(&reference->levels[level], object->cpuset, (int)object->os_index);
    for (unsigned i = 0; i < object->arity; i++)
        collect(object->children[i], reference);
}

static void add_stand_ins(struct reference *reference)
{
    struct objects *levels = reference->levels;
    hwloc_bitmap_t rest = hwloc_bitmap_dup(reference->online);
    for (int i = 0; i < levels[TOPOIDX_SOCKET].count; i++)
        hwloc_bitmap_andnot(rest, rest, levels[TOPOIDX_SOCKET].pus[i]);
    if (!hwloc_bitmap_iszero(rest))
        add_object(&levels[TOPOIDX_SOCKET], rest, -1);
    hwloc_bitmap_free(rest);
    for (int i = 0, lacking = !levels[TOPOIDX_CORE].count; lacking && i < levels[TOPOIDX_PU].count;
         i++)
        add_object(&levels[TOPOIDX_CORE], levels[TOPOIDX_PU].pus[i], -1);
    for (int i = 0, lacking = !levels[TOPOIDX_DIE].count;
         lacking && i < levels[TOPOIDX_SOCKET].count; i++)
        add_object(&levels[TOPOIDX_DIE], levels[TOPOIDX_SOCKET].pus[i], -1);
    if (!levels[TOPOIDX_NUMA].count)
        add_object(&levels[TOPOIDX_NUMA], reference->online, 0);
}

static void add_home_nodes(struct reference *reference)
{
    const struct objects *nodes = &reference->levels[TOPOIDX_NUMA];
    struct objects *homes = &reference->levels[TOPOIDX_HOME_NUMA];
    for (int i = 0; i < nodes->count; i++) {
        add_object(homes, nodes->pus[i], nodes->os_index[i]);
        for (int j = 0; j < nodes->count; j++) {
            int excess = hwloc_bitmap_weight(nodes->pus[i]) - hwloc_bitmap_weight(nodes->pus[j]);
            if (excess > 0 || (excess == 0 && nodes->os_index[j] < nodes->os_index[i]))
                hwloc_bitmap_andnot(homes->pus[i], homes->pus[i], nodes->pus[j]);
        }
    }
}

static void add_boards(hwloc_topology_t topology, struct reference *reference)
{
    struct objects *boards = &reference->levels[TOPOIDX_BOARD];
    hwloc_obj_t fork = hwloc_get_obj_covering_cpuset(topology, reference->online);
    bool are_boards = fork->arity > 0;
    for (unsigned i = 0; i < fork->arity; i++) {
        hwloc_obj_t part = fork->children[i];
        if (hwloc_bitmap_iszero(part->cpuset))
            continue;
        add_object(boards, part->cpuset, -1);
        are_boards &=
            (part->type == HWLOC_OBJ_GROUP || part->type == HWLOC_OBJ_NUMANODE) &&
            hwloc_get_nbobjs_inside_cpuset_by_type(topology, part->cpuset, HWLOC_OBJ_PACKAGE) >= 2;
    }
    if (!are_boards) {
        free_objects(boards);
        add_object(boards, reference->online, -1);
    }
}

void read_reference(hwloc_topology_t topology, struct reference *reference)
{
    *reference =
        (struct reference){.online = hwloc_bitmap_dup(hwloc_get_root_obj(topology)->cpuset)};
    collect(hwloc_get_root_obj(topology), reference);
    for (hwloc_obj_t node = nullptr;
         (node = hwloc_get_next_obj_by_type(topology, HWLOC_OBJ_NUMANODE, node));)
        add_object(&reference->levels[TOPOIDX_NUMA], node->cpuset, (int)node->os_index);
    add_stand_ins(reference);
    add_home_nodes(reference);
    add_boards(topology, reference);
}

void free_reference(struct reference *reference)
{
    hwloc_bitmap_free(reference->online);
    for (int level = 0; level < LEVEL_COUNT; level++)
        free_objects(&reference->levels[level]);
}

int scan_locality(const struct reference *reference, hwloc_const_bitmap_t a, hwloc_const_bitmap_t b)
{
    int locality = TOPOIDX_ON_NODE;
    for (int level = 0; level < LEVEL_COUNT; level++) {
        const struct objects *objects = &reference->levels[level];
        for (int i = 0; i < objects->count && !(locality >> level & 1); i++)
            if (hwloc_bitmap_intersects(objects->pus[i], a) &&
                hwloc_bitmap_intersects(objects->pus[i], b))
                locality |= 1 << level;
    }
    return locality;
}

void draw_pus(const struct reference *reference, uint64_t *seed, hwloc_bitmap_t pus)
{
    static const struct {
        int level, run, draws;
    } kinds[] = {{TOPOIDX_PU, 1, 1},    {TOPOIDX_PU, 1, 1},     {TOPOIDX_CORE, 1, 1},
                 {TOPOIDX_CORE, 1, 1},  {TOPOIDX_CORE, 4, 1},   {TOPOIDX_PU, 3, 1},
                 {TOPOIDX_PU, 1, 3},    {TOPOIDX_PU, 1, 12},    {TOPOIDX_CORE, 1, 6},
                 {TOPOIDX_CORE, 1, 40}, {TOPOIDX_SOCKET, 1, 1}, {TOPOIDX_PU, 0, 0}};
    int kind = random_below(seed, countof(kinds));
    const struct objects *objects = &reference->levels[kinds[kind].level];
    /* Half of the sets crowd together, so that the narrow levels are shared often enough. */
    int range = random_below(seed, 2) || objects->count < 12 ? objects->count : 12;
    hwloc_bitmap_zero(pus);
    for (int draw = 0; draw < kinds[kind].draws; draw++)
        for (int i = random_below(seed, range), end = i + kinds[kind].run;
             i < end && i < objects->count; i++)
            hwloc_bitmap_or(pus, pus, objects->pus[i]);
}

static const char *draw_indexes(uint64_t *seed, int count, int threads, int packages)
{
    int *ids = calloc((size_t)count, sizeof *ids), style = random_below(seed, 5),
        cores = count / threads;
    int spread = style == 4 ? 1 + random_below(seed, 9000 / count + 1) : 1;
    for (int i = 0; i < count; i++) {
        int core = i / threads, per_package = cores / packages;
        int place = style == 2 ? core % per_package * packages + core / per_package : core;
        ids[i] = (style == 0 ? i : i % threads * cores + place) * spread;
    }
    if (style >= 3)
        shuffle(seed, ids, count);
    char *list = text("%*s", 7 * count, ""), *at = list;
    for (int i = 0; i < count; i++)
        at += sprintf(at, ",%d", ids[i]);
    free(ids);
    return list + 1;
}

const char *draw_machine(uint64_t *seed)
{
    static const struct {
        const char *name;
        int most;
    } levels[] = {{"group", 2}, {"pack", 3}, {"numa", 3}, {"l3", 4},
                  {"l2", 6},    {"l1", 2},   {"core", 4}};
    const char *description = "";
    int count = 1, packages = 1;
    bool attach_nodes = HWLOC_API_VERSION >= 0x20000 && random_below(seed, 2);
    for (size_t i = 0; i < countof(levels); i++) {
        bool is_node = !strcmp(levels[i].name, "numa");
        if (!random_below(seed, 5) || count > 200)
            continue;
        int arity = 1 + random_below(seed, levels[i].most);
        count *= arity;
        packages = i < 2 ? count : packages;
        description = text("%s%s:%d ", description,
                           is_node && attach_nodes ? "group" : levels[i].name, arity);
        while (attach_nodes && i >= 1 && i <= 3 && !random_below(seed, 3))
            description = text("%s[numa] ", description);
    }
    int threads = 1 << random_below(seed, 3);
    return text("%spu:%d(indexes=%s)", description, threads,
                draw_indexes(seed, count * threads, threads, packages));
}

topoidx_set_t *set_from(hwloc_const_bitmap_t bitmap)
{
    topoidx_set_t *set = set_of("");
    assert_ok(topoidx_set_from_hwloc(set, bitmap));
    return set;
}
