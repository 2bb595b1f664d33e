/* A machine with its inputs, made beforehand for both sides. */
#include <hwloc/shmem.h>
#include <sys/mman.h>
#include <unistd.h>

#include "bench.h"
#include "random.h"

#define SHUFFLED "shuffled"

void give_up(const char *what)
{
    fprintf(stderr, "bench: %s (last error: %s)\n", what, topoidx_last_error());
    exit(1);
}

static void *allocate(size_t size)
{
    void *memory = calloc(1, size);
    if (!memory)
        give_up("out of memory");
    return memory;
}

static char *with_shuffled_indexes(const char *source, const char *word)
{
    int count = 1;
    for (const char *at = source; (at = strchr(at, ':')) && at < word; at++)
        count *= (int)strtol(at + 1, nullptr, 10);
    int *ids = allocate((size_t)count * sizeof *ids);
    for (int i = 0; i < count; i++)
        ids[i] = i;
    shuffle(&(uint64_t){1}, ids, count);
    char *description = allocate(strlen(source) + 7 * (size_t)count);
    char *at = mempcpy(description, source, (size_t)(word - source));
    for (int i = 0; i < count; i++)
        at += sprintf(at, "%d%c", ids[i], i + 1 < count ? ',' : ')');
    free(ids);
    return description;
}

hwloc_topology_t load_topology(const char *source, bool devices)
{
    const char *word = strstr(source, SHUFFLED);
    char *description = word ? with_shuffled_indexes(source, word) : nullptr;
    hwloc_topology_t topology;
    if (hwloc_topology_init(&topology) < 0 ||
        hwloc_topology_set_flags(topology, HWLOC_TOPOLOGY_FLAG_INCLUDE_DISALLOWED) < 0 ||
        (devices && hwloc_topology_set_io_types_filter(topology, HWLOC_TYPE_FILTER_KEEP_ALL) < 0) ||
        (strchr(source, '/')
             ? hwloc_topology_set_xml(topology, source)
             : hwloc_topology_set_synthetic(topology, word ? description : source)) < 0 ||
        hwloc_topology_load(topology) < 0)
        give_up(source);
    free(description);
    return topology;
}

static void list_levels(struct machine *m)
{
    static const struct {
        hwloc_obj_type_t type;
        int bit;
    } types[] = {{HWLOC_OBJ_PACKAGE, TOPOIDX_ON_SOCKET}, {HWLOC_OBJ_L3CACHE, TOPOIDX_ON_L3},
                 {HWLOC_OBJ_L2CACHE, TOPOIDX_ON_L2},     {HWLOC_OBJ_L1CACHE, TOPOIDX_ON_L1},
                 {HWLOC_OBJ_CORE, TOPOIDX_ON_CORE},      {HWLOC_OBJ_PU, TOPOIDX_ON_PU},
                 {HWLOC_OBJ_NUMANODE, TOPOIDX_ON_NUMA}};
    m->levels_nest = true;
    for (size_t i = 0; i < countof(types); i++) {
        hwloc_obj_t first = hwloc_get_obj_by_type(m->topology, types[i].type, 0);
        int held = 0;
        for (hwloc_obj_t object = first; object; object = object->next_cousin)
            held += hwloc_bitmap_weight(object->cpuset);
        m->levels_nest &= !first || held >= m->pu_count || types[i].type == HWLOC_OBJ_NUMANODE;
        if (first)
            m->levels[m->level_count++] = (struct level){first, types[i].bit};
    }
}

static bool scan_level(const struct level *level, hwloc_const_bitmap_t a, hwloc_const_bitmap_t b)
{
    for (hwloc_obj_t object = level->first; object; object = object->next_cousin)
        if (hwloc_bitmap_intersects(object->cpuset, a) &&
            hwloc_bitmap_intersects(object->cpuset, b))
            return true;
    return false;
}

/* As Open MPI does it: down to the first level that is not shared, and then the nodes. */
int scan_locality(const struct machine *m, hwloc_const_bitmap_t a, hwloc_const_bitmap_t b)
{
    int locality = TOPOIDX_ON_NODE, last = m->level_count - 1;
    for (int i = 0; i < last; i++) {
        if (scan_level(&m->levels[i], a, b))
            locality |= m->levels[i].bit;
        else if (m->levels_nest)
            break;
    }
    return locality | (scan_level(&m->levels[last], a, b) ? TOPOIDX_ON_NUMA : 0);
}

static hwloc_const_bitmap_t pus_of_core(const struct machine *m, int core)
{
    return hwloc_get_obj_by_type(m->topology, HWLOC_OBJ_CORE, (unsigned)core)->cpuset;
}

static void draw(const struct machine *m, enum shape shape, uint64_t *seed,
                 hwloc_const_bitmap_t avoided, struct input *input)
{
    int cores = m->core_count, run = shape == BLOCK ? 4 : shape == HALF ? cores / 2 : 1;
    hwloc_bitmap_t pus = input->bitmap = hwloc_bitmap_alloc();
    for (int draws = shape == SCATTERED ? cores / 4 : 1; draws > 0; draws--) {
        int first;
        do
            first = random_below(seed, cores - run + 1);
        while (avoided && hwloc_bitmap_intersects(pus_of_core(m, first), avoided));
        for (int core = first; core < first + run; core++)
            hwloc_bitmap_or(pus, pus, pus_of_core(m, core));
    }
    input->set = topoidx_set_new();
    if (shape == ONCE_HUGE) {
        unsigned pu = (unsigned)hwloc_bitmap_first(pus);
        hwloc_bitmap_only(pus, pu);
        hwloc_bitmap_set(pus, TOPOIDX_MAX_ID);
        hwloc_bitmap_clr(pus, TOPOIDX_MAX_ID);
        topoidx_set_add(input->set, TOPOIDX_MAX_ID);
    }
    topoidx_set_from_hwloc(input->set, pus);
}

/* Text comes after all sets, so that it does not lie between them on the heap. */
static void write_out(const struct machine *m, struct input *input)
{
    size_t size = (size_t)topoidx_locality_string(m->t, input->set, nullptr, 0) + 1;
    topoidx_locality_string(m->t, input->set, input->string = allocate(size), size);
    hwloc_bitmap_list_asprintf(&input->list, input->bitmap);
    hwloc_bitmap_asprintf(&input->mask, input->bitmap);
}

static void make_inputs(struct machine *m)
{
    uint64_t seed = 1;
    for (enum shape shape = 0; shape < SHAPE_COUNT; shape++) {
        for (int i = 0; i < CASES; i++) {
            draw(m, shape, &seed, nullptr, &m->a[shape][i]);
            draw(m, shape, &seed, shape == SCATTERED ? m->a[shape][i].bitmap : nullptr,
                 &m->b[shape][i]);
        }
        for (int i = 0; i < CASES; i++) {
            write_out(m, &m->a[shape][i]);
            write_out(m, &m->b[shape][i]);
        }
    }
    for (int i = 0; i < CASES; i++) {
        m->logical[i] = random_below(&seed, m->pu_count);
        m->physical[i] = topoidx_translate(m->t, L, random_below(&seed, m->pu_count), P);
        m->core[i] = random_below(&seed, m->core_count);
        topoidx_translate_set(m->t, P, m->a[SCATTERED][i].set, L | TOPOIDX_CORE,
                              m->core_sets[i] = topoidx_set_new(), 0);
        topoidx_set_to_hwloc(m->core_sets[i], m->core_bitmaps[i] = hwloc_bitmap_alloc());
    }
    m->rank_count = m->core_count < CASES ? m->core_count : CASES;
    for (int i = 0; i < m->rank_count; i++) {
        topoidx_set_t *set = topoidx_set_new();
        topoidx_set_from_hwloc(set, m->rank_bitmaps[i] = hwloc_bitmap_dup(pus_of_core(m, i)));
        m->rank_sets[i] = set;
    }
    topoidx_set_to_cpu_set(m->a[SCATTERED][0].set, m->cpu_set, sizeof m->cpu_set);
    for (int i = 0; i < topoidx_device_count(m->t) && i < (int)countof(m->devices);
         i++, m->device_count++) {
        topoidx_device_address(m->t, i, m->addresses[i], sizeof m->addresses[i]);
        m->devices[i] = hwloc_get_pcidev_by_busidstring(m->topology, m->addresses[i]);
    }
}

static int make_file(char path[64])
{
    snprintf(path, 64, "%s/topoidx-bench-XXXXXX", P_tmpdir);
    int file = mkstemp(path);
    if (file < 0)
        give_up("cannot make a scratch file");
    return file;
}

static void make_files(struct machine *m)
{
    close(make_file(m->xml));
    close(make_file(m->snapshot));
    int file = make_file(m->shared_memory);
    if (hwloc_topology_export_xml(m->topology, m->xml, 0) < 0 ||
        topoidx_save(m->t, m->snapshot) < 0 ||
        hwloc_shmem_topology_get_length(m->topology, &m->shared_size, 0) < 0)
        give_up("cannot save the machine");
    /* The middle of a large hole stays free, since later mappings fill it from an end. */
    size_t hole = (size_t)1 << 36;
    char *start =
        mmap(nullptr, hole, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    munmap(start, hole);
    m->shared_address = start + hole / 2;
    if (hwloc_shmem_topology_write(m->topology, file, 0, m->shared_address, m->shared_size, 0) < 0)
        give_up("cannot write hwloc's shared memory");
    close(file);
}

struct machine *new_machine(const char *source)
{
    struct machine *m = allocate(sizeof *m);
    topoidx_options_t *options = topoidx_options_new();
    bool devices = strchr(source, '/');
    topoidx_options_set_devices(options, devices);
    m->topology = load_topology(source, devices);
    if (topoidx_open_hwloc(&m->t, m->topology, options) < 0)
        give_up(source);
    topoidx_options_free(options);
    m->pu_count = topoidx_count(m->t, L);
    m->core_count = topoidx_count(m->t, L | TOPOIDX_CORE);
    list_levels(m);
    make_inputs(m);
    make_files(m);
    return m;
}

static void free_input(struct input *input)
{
    topoidx_set_free(input->set);
    hwloc_bitmap_free(input->bitmap);
    free(input->list);
    free(input->mask);
    free(input->string);
}

void free_machine(struct machine *m)
{
    for (int i = 0; i < CASES; i++) {
        for (enum shape shape = 0; shape < SHAPE_COUNT; shape++) {
            free_input(&m->a[shape][i]);
            free_input(&m->b[shape][i]);
        }
        topoidx_set_free(m->core_sets[i]);
        topoidx_set_free((topoidx_set_t *)m->rank_sets[i]);
        hwloc_bitmap_free(m->core_bitmaps[i]);
        hwloc_bitmap_free(m->rank_bitmaps[i]);
    }
    unlink(m->xml);
    unlink(m->snapshot);
    unlink(m->shared_memory);
    topoidx_close(m->t);
    hwloc_topology_destroy(m->topology);
    free(m);
}

struct answers *new_answers(void)
{
    struct answers *answers = allocate(sizeof *answers);
    answers->set = topoidx_set_new();
    answers->bitmap = hwloc_bitmap_alloc();
    return answers;
}
