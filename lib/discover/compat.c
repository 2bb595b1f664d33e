#include "discover/compat.h"

#include <stdlib.h>
#include <string.h>

#include "base/ascii.h"

#if HWLOC_API_VERSION < 0x00010b00
#error "libtopoidx needs hwloc 1.11 or later"
#endif

/* 2.10 reads XML 3, but did not raise the API version. */
#if HWLOC_API_VERSION < 0x00020000
const struct hwloc_abilities tix_hwloc_abilities = {"1.11", 1, false, false};
#elif HWLOC_API_VERSION < 0x00020100
const struct hwloc_abilities tix_hwloc_abilities = {"2.0", 2, false, true};
#elif HWLOC_VERSION_MAJOR == 2 && HWLOC_VERSION_MINOR < 10
const struct hwloc_abilities tix_hwloc_abilities = {HWLOC_VERSION, 2, true, true};
#else
const struct hwloc_abilities tix_hwloc_abilities = {HWLOC_VERSION, 3, true, true};
#endif

#if HWLOC_API_VERSION < 0x00020800
[[maybe_unused]] static constexpr unsigned long NO_DISTANCES = 0;
[[maybe_unused]] static constexpr unsigned long NO_CPUKINDS = 0;
#else
static constexpr unsigned long NO_DISTANCES = HWLOC_TOPOLOGY_FLAG_NO_DISTANCES;
static constexpr unsigned long NO_CPUKINDS = HWLOC_TOPOLOGY_FLAG_NO_CPUKINDS;
#endif

/* All that hwloc 3 changes for us. */
#if HWLOC_API_VERSION < 0x00030000
#define IS_OPENFABRICS(osdev) ((osdev).type == HWLOC_OBJ_OSDEV_OPENFABRICS)
#define GET_KIND(topology, kind, pus, notes)                                                       \
    hwloc_cpukinds_get_info(topology, kind, pus, nullptr, &(notes)->count, &(notes)->array, 0)
typedef struct {
    struct hwloc_info_s *array;
    unsigned count;
} kind_notes_t;
#else
#define IS_OPENFABRICS(osdev) ((osdev).types & HWLOC_OBJ_OSDEV_OPENFABRICS)
#define GET_KIND(topology, kind, pus, notes)                                                       \
    hwloc_cpukinds_get_info(topology, kind, pus, nullptr, &(notes), 0)
typedef struct hwloc_infos_s kind_notes_t;
#endif

bool tix_hwloc_is_openfabrics(hwloc_obj_t os_device)
{
    return IS_OPENFABRICS(os_device->attr->osdev);
}

static bool is_named(const char *text, const char *name)
{
    return text && starts_with_word(text, name) && !text[strlen(name)];
}

static enum kind kind_of_cache(hwloc_obj_t cache)
{
    static const enum kind by_depth[] = {KIND_OTHER_CACHE, KIND_L1, KIND_L2, KIND_L3};
    unsigned depth = cache->attr->cache.depth;
    bool counts =
        depth < countof(by_depth) && cache->attr->cache.type != HWLOC_OBJ_CACHE_INSTRUCTION;
    return counts ? by_depth[depth] : KIND_OTHER_CACHE;
}

#if HWLOC_API_VERSION < 0x00020000

#define WHOLE_SYSTEM HWLOC_TOPOLOGY_FLAG_WHOLE_SYSTEM
#define ROLE_OF_NODE ROLE_NODE_IN_TREE

static const char *subtype_of(hwloc_obj_t object)
{
    return hwloc_obj_get_info_by_name(object, "Type");
}

static bool is_cache(hwloc_obj_t object)
{
    return object->type == HWLOC_OBJ_CACHE;
}

static bool is_in_tree(hwloc_obj_t object)
{
    return object->cpuset && object->type != HWLOC_OBJ_MISC;
}

bool tix_hwloc_is_io_group(hwloc_obj_t)
{
    return false;
}

bool tix_hwloc_is_beside_previous_node(hwloc_obj_t node)
{
    hwloc_obj_t previous = node->prev_sibling;
    return is_named(subtype_of(node), "MCDRAM") && hwloc_bitmap_iszero(node->cpuset) && previous &&
           previous->type == HWLOC_OBJ_NUMANODE &&
           hwloc_bitmap_isequal(previous->cpuset, node->parent->cpuset);
}

int tix_hwloc_configure(hwloc_topology_t topology, bool devices)
{
    return hwloc_topology_set_flags(topology,
                                    WHOLE_SYSTEM | (devices ? HWLOC_TOPOLOGY_FLAG_WHOLE_IO : 0));
}

int tix_hwloc_check_environment(void)
{
    static const char *const overrides[] = {"HWLOC_FORCE_XMLFILE", "HWLOC_FORCE_FSROOT"};
    for (size_t i = 0; i < countof(overrides); i++)
        if (getenv(overrides[i]))
            return FAIL(TOPOIDX_EUNSUPPORTED, "%s makes hwloc 1.x load another machine: unset it",
                        overrides[i]);
    return 0;
}

const char *tix_hwloc_filtered_level(hwloc_topology_t topology)
{
    (void)topology;
    return nullptr;
}

int tix_hwloc_type_key(const char *name)
{
    hwloc_obj_type_t type;
    int depth = 0;
    if (hwloc_obj_type_sscanf(name, &type, &depth, nullptr, 0) < 0)
        return -1;
    return type == HWLOC_OBJ_CACHE ? HWLOC_OBJ_TYPE_MAX + (depth & 7) : (int)type;
}

bool tix_hwloc_shows_devices(hwloc_topology_t topology)
{
    return hwloc_topology_get_flags(topology) &
           (HWLOC_TOPOLOGY_FLAG_IO_DEVICES | HWLOC_TOPOLOGY_FLAG_WHOLE_IO);
}

bool tix_hwloc_shows_bridges(hwloc_topology_t topology)
{
    return hwloc_topology_get_flags(topology) &
           (HWLOC_TOPOLOGY_FLAG_IO_BRIDGES | HWLOC_TOPOLOGY_FLAG_WHOLE_IO);
}

uint64_t tix_hwloc_memory(hwloc_obj_t node)
{
    return node->type == HWLOC_OBJ_NUMANODE ? node->memory.local_memory : node->memory.total_memory;
}

hwloc_const_bitmap_t tix_hwloc_online(hwloc_topology_t topology)
{
    return hwloc_topology_get_online_cpuset(topology);
}

int tix_hwloc_distances(struct arena *arena, hwloc_topology_t topology, struct distances *table)
{
    const struct hwloc_distances_s *matrix =
        hwloc_get_whole_distance_matrix_by_type(topology, HWLOC_OBJ_NUMANODE);
    if (!matrix || !matrix->latency)
        return 0;
    TRY(tix_allocate_distances(arena, matrix->nbobjs, table));
    for (unsigned i = 0; i < matrix->nbobjs; i++) {
        hwloc_obj_t node = hwloc_get_obj_by_type(topology, HWLOC_OBJ_NUMANODE, i);
        table->os_index[i] = node ? (int32_t)node->os_index : NO_OS_INDEX;
    }
    for (size_t i = 0; i < table->count * table->count; i++)
        table->values[i] = narrow_distance((double)matrix->latency[i] * matrix->latency_base);
    return 0;
}

#else

#if HWLOC_API_VERSION < 0x00020100
#define WHOLE_SYSTEM HWLOC_TOPOLOGY_FLAG_WHOLE_SYSTEM
#else
#define WHOLE_SYSTEM HWLOC_TOPOLOGY_FLAG_INCLUDE_DISALLOWED
#endif
#define ROLE_OF_NODE ROLE_NODE

static const char *subtype_of(hwloc_obj_t object)
{
    return object->subtype;
}

static bool is_cache(hwloc_obj_t object)
{
    return hwloc_obj_type_is_cache(object->type);
}

static bool is_in_tree(hwloc_obj_t object)
{
    return hwloc_obj_type_is_normal(object->type);
}

bool tix_hwloc_is_io_group(hwloc_obj_t object)
{
    constexpr unsigned KIND_FOR_IO = 1000; /* not in its public headers */
    return object->type == HWLOC_OBJ_GROUP && object->attr->group.kind == KIND_FOR_IO;
}

bool tix_hwloc_is_beside_previous_node(hwloc_obj_t node)
{
    (void)node;
    return false;
}

int tix_hwloc_configure(hwloc_topology_t topology, bool devices)
{
    unsigned long flags = WHOLE_SYSTEM;
#if HWLOC_API_VERSION >= 0x00020800
    flags |= HWLOC_TOPOLOGY_FLAG_NO_MEMATTRS;
#endif
#if HWLOC_API_VERSION >= 0x00020100
    /*
     * x86 binds the caller to each CPU in turn. pci adds only vendor names to what Linux tells, and
     * leaks them. The rest start GPU runtimes or reach for X11.
     */
    static const char *const unwanted[] = {"x86",  "pci",       "cuda",   "nvml",
                                           "rsmi", "levelzero", "opencl", "gl"};
    for (size_t i = 0; i < countof(unwanted); i++)
        hwloc_topology_set_components(topology, HWLOC_TOPOLOGY_COMPONENTS_FLAG_BLACKLIST,
                                      unwanted[i]);
#endif
    if (devices && hwloc_topology_set_io_types_filter(topology, HWLOC_TYPE_FILTER_KEEP_ALL) < 0)
        return -1;
    return hwloc_topology_set_flags(topology, flags);
}

int tix_hwloc_check_environment(void)
{
    return 0;
}

const char *tix_hwloc_filtered_level(hwloc_topology_t topology)
{
    static const hwloc_obj_type_t needed[] = {HWLOC_OBJ_PACKAGE, HWLOC_OBJ_L3CACHE,
                                              HWLOC_OBJ_L2CACHE, HWLOC_OBJ_L1CACHE, HWLOC_OBJ_CORE};
    for (size_t i = 0; i < countof(needed); i++) {
        enum hwloc_type_filter_e filter = HWLOC_TYPE_FILTER_KEEP_ALL;
        hwloc_topology_get_type_filter(topology, needed[i], &filter);
        if (filter != HWLOC_TYPE_FILTER_KEEP_ALL)
            return hwloc_obj_type_string(needed[i]);
    }
    return nullptr;
}

int tix_hwloc_type_key(const char *name)
{
    hwloc_obj_type_t type;
    return hwloc_type_sscanf(name, &type, nullptr, 0) < 0 ? -1 : (int)type;
}

bool tix_hwloc_shows_devices(hwloc_topology_t topology)
{
    enum hwloc_type_filter_e filter = HWLOC_TYPE_FILTER_KEEP_NONE;
    hwloc_topology_get_type_filter(topology, HWLOC_OBJ_PCI_DEVICE, &filter);
    return filter != HWLOC_TYPE_FILTER_KEEP_NONE;
}

bool tix_hwloc_shows_bridges(hwloc_topology_t topology)
{
    enum hwloc_type_filter_e filter = HWLOC_TYPE_FILTER_KEEP_NONE;
    hwloc_topology_get_type_filter(topology, HWLOC_OBJ_BRIDGE, &filter);
    return filter != HWLOC_TYPE_FILTER_KEEP_NONE;
}

uint64_t tix_hwloc_memory(hwloc_obj_t node)
{
    return node->total_memory;
}

hwloc_const_bitmap_t tix_hwloc_online(hwloc_topology_t topology)
{
    (void)topology;
    return nullptr;
}

int tix_hwloc_distances(struct arena *arena, hwloc_topology_t topology, struct distances *table)
{
    struct hwloc_distances_s *matrix;
    unsigned count = 1;
    if (hwloc_distances_get_by_type(topology, HWLOC_OBJ_NUMANODE, &count, &matrix,
                                    HWLOC_DISTANCES_KIND_MEANS_LATENCY, 0) < 0)
        return FAIL_NO_MEMORY();
    if (!count)
        return 0;
    int result = tix_allocate_distances(arena, matrix->nbobjs, table);
    for (size_t i = 0; result == 0 && i < table->count; i++)
        table->os_index[i] = matrix->objs[i] ? (int32_t)matrix->objs[i]->os_index : NO_OS_INDEX;
    for (size_t i = 0; result == 0 && i < table->count * table->count; i++)
        table->values[i] = narrow_distance((double)matrix->values[i]);
    hwloc_distances_release(topology, matrix);
    return result;
}

#endif

bool tix_hwloc_shows_whole_system(hwloc_topology_t topology)
{
    return hwloc_topology_get_flags(topology) & WHOLE_SYSTEM;
}

bool tix_hwloc_shows_distances(hwloc_topology_t topology)
{
    return !(hwloc_topology_get_flags(topology) & NO_DISTANCES);
}

static enum kind kind_in_tree(hwloc_obj_t object)
{
    if (is_cache(object))
        return kind_of_cache(object);
#if HWLOC_API_VERSION >= 0x00020100
    if (object->type == HWLOC_OBJ_DIE)
        return KIND_DIE;
#endif
    switch (object->type) {
    case HWLOC_OBJ_PACKAGE:
        return KIND_PACKAGE;
    case HWLOC_OBJ_CORE:
        return KIND_CORE;
    case HWLOC_OBJ_PU:
        return KIND_PU;
    default:
        /* XML 1 has no dies, and carries them as groups. */
        return is_named(subtype_of(object), "Die") ? KIND_DIE : KIND_GROUP;
    }
}

enum role tix_hwloc_role(hwloc_obj_t object, enum kind *kind)
{
    if (object->type == HWLOC_OBJ_NUMANODE)
        return ROLE_OF_NODE;
    if (object->type == HWLOC_OBJ_PCI_DEVICE)
        return ROLE_PCI_DEVICE;
    if (!is_in_tree(object))
        return ROLE_OTHER;
    *kind = kind_in_tree(object);
    return ROLE_IN_TREE;
}

#if HWLOC_API_VERSION < 0x00020400

int tix_hwloc_kind_count(hwloc_topology_t)
{
    return -1;
}

int tix_hwloc_kind_pus(hwloc_topology_t, int kind, hwloc_bitmap_t)
{
    return FAIL(TOPOIDX_EUNSUPPORTED, "hwloc %s has no CPU kind %d", tix_hwloc_abilities.name,
                kind);
}

int tix_hwloc_performance_pus(hwloc_topology_t topology, hwloc_bitmap_t pus)
{
    (void)topology;
    (void)pus;
    return 0;
}

#else

int tix_hwloc_kind_count(hwloc_topology_t topology)
{
    return hwloc_topology_get_flags(topology) & NO_CPUKINDS ? -1
                                                            : hwloc_cpukinds_get_nr(topology, 0);
}

int tix_hwloc_kind_pus(hwloc_topology_t topology, int kind, hwloc_bitmap_t pus)
{
    kind_notes_t *notes = &(kind_notes_t){};
    return GET_KIND(topology, (unsigned)kind, pus, notes) < 0 ? FAIL_NO_MEMORY() : 0;
}

/* One of the notes on a kind of CPU, or NULL. Also gives the kind's PUs. */
static const char *note_on_kind(hwloc_topology_t topology, int kind, const char *name,
                                hwloc_bitmap_t pus)
{
    kind_notes_t *notes = &(kind_notes_t){};
    if (GET_KIND(topology, (unsigned)kind, pus, notes) < 0)
        return nullptr;
    for (unsigned i = 0; i < notes->count; i++)
        if (is_named(notes->array[i].name, name))
            return notes->array[i].value;
    return nullptr;
}

/* Adds each kind whose highest frequency is this one. */
static int add_as_fast(hwloc_topology_t topology, const char *frequency, hwloc_bitmap_t of_kind,
                       hwloc_bitmap_t pus)
{
    for (int kind = 0; frequency && kind < hwloc_cpukinds_get_nr(topology, 0); kind++)
        if (is_named(note_on_kind(topology, kind, "FrequencyMaxMHz", of_kind), frequency))
            TRY(hwloc_bitmap_or(pus, pus, of_kind));
    return 0;
}

int tix_hwloc_performance_pus(hwloc_topology_t topology, hwloc_bitmap_t pus)
{
    hwloc_bitmap_t of_kind = hwloc_bitmap_alloc();
    int result = of_kind ? 0 : -1;
    for (int kind = 0; result == 0 && kind < hwloc_cpukinds_get_nr(topology, 0); kind++) {
        if (is_named(note_on_kind(topology, kind, "CoreType", of_kind), "IntelCore"))
            result = hwloc_bitmap_or(pus, pus, of_kind);
        if (result == 0 && hwloc_bitmap_intersects(pus, of_kind))
            result = add_as_fast(topology, note_on_kind(topology, kind, "FrequencyMaxMHz", nullptr),
                                 of_kind, pus);
    }
    hwloc_bitmap_free(of_kind);
    return result < 0 ? FAIL_NO_MEMORY() : 0;
}

#endif

int tix_hwloc_set_word(hwloc_bitmap_t bitmap, unsigned at, unsigned long bits)
{
#if HWLOC_API_VERSION < 0x00020000
    hwloc_bitmap_set_ith_ulong(bitmap, at, bits);
    return 0;
#else
    return hwloc_bitmap_set_ith_ulong(bitmap, at, bits) < 0 ? FAIL_NO_MEMORY() : 0;
#endif
}
