/* Fails each of the library's allocations in turn. The linker sends them here. */
#include <errno.h>
#include <topoidx/hwloc.h>

#include "support.h"

static long countdown, live, made;
static bool watching;

static bool may_allocate(void)
{
    made += watching;
    errno = ENOMEM;
    return !watching || --countdown != 0;
}

static void *counted(void *memory)
{
    live += watching && memory;
    return memory;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,misc-use-internal-linkage): the linker's names */
void *__real_malloc(size_t size), *__real_calloc(size_t count, size_t size),
    *__real_realloc(void *old, size_t size);
void *__wrap_malloc(size_t size), *__wrap_calloc(size_t count, size_t size),
    *__wrap_realloc(void *old, size_t size);
char *__real_strndup(const char *source, size_t size),
    *__wrap_strndup(const char *source, size_t size);
void __real_free(void *memory), __wrap_free(void *memory);

void *__wrap_malloc(size_t size)
{
    return may_allocate() ? counted(__real_malloc(size)) : nullptr;
}

void *__wrap_calloc(size_t count, size_t size)
{
    return may_allocate() ? counted(__real_calloc(count, size)) : nullptr;
}

void *__wrap_realloc(void *old, size_t size)
{
    return !may_allocate() ? nullptr
           : old           ? __real_realloc(old, size)
                           : counted(__real_realloc(old, size));
}

char *__wrap_strndup(const char *source, size_t size)
{
    return may_allocate() ? counted(__real_strndup(source, size)) : nullptr;
}

void __wrap_free(void *memory)
{
    live -= watching && memory;
    __real_free(memory);
}
/* NOLINTEND(bugprone-reserved-identifier,misc-use-internal-linkage) */

static void watch(long failing)
{
    countdown = failing;
    live = made = 0;
    watching = true;
}

/* Runs `call` with its first, second and each later allocation failing, until it needs no more. */
#define FOR_EACH_FAILURE(call, untouched)                                                          \
    for (long failing = 1;; failing++) {                                                           \
        watch(failing);                                                                            \
        int result = (call);                                                                       \
        watching = false;                                                                          \
        if (made < failing) {                                                                      \
            assert_ok(result);                                                                     \
            assert_true(failing > 1);                                                              \
            break;                                                                                 \
        }                                                                                          \
        assert_fails(result, TOPOIDX_ENOMEM, "out of memory");                                     \
        assert_int_equal(live, 0);                                                                 \
        assert_true(untouched);                                                                    \
    }

#define CHECK_OPEN(call)                                                                           \
    do {                                                                                           \
        topoidx_t *t = nullptr;                                                                    \
        FOR_EACH_FAILURE(call, !t)                                                                 \
        keep(t);                                                                                   \
    } while (0)

#define CHECK_SET(call)                                                                            \
    do {                                                                                           \
        topoidx_set_t *out = set_of("7");                                                          \
        FOR_EACH_FAILURE(call, !strcmp(list_of(out), "7"))                                         \
    } while (0)

static topoidx_options_t *every_option(void)
{
    topoidx_options_t *options = new_options();
    assert_ok(topoidx_options_set_devices(options, true));
    assert_ok(topoidx_options_set_partial(options, true));
    assert_ok(topoidx_options_set_allowed(options, set_of("2")));
    return options;
}

static void opening_files(void **state)
{
    static const char *const names[] = {"interleaved-gpus.xml", "offline-in-tree.xml",
                                        "nested-nodes.xml", "format-1/interleaved-gpus.snapshot"};
    topoidx_options_t *options = every_option();
    for (size_t i = 0; i < countof(names); i++) {
        size_t size;
        const char *path = machine_path(names[i]), *data = read_file(path, &size);
        CHECK_OPEN(topoidx_open_file(&t, path, options));
        CHECK_OPEN(topoidx_open_buffer(&t, data, size, options));
    }
    size_t length;
    const void *saved = snapshot_of(open_machine(names[0], options), &length);
    CHECK_OPEN(topoidx_open_buffer(&t, saved, length, options));
    const char *offline = machine_path("odd-cpus-offline.xml");
    CHECK_OPEN(topoidx_open_file(&t, offline, nullptr));
}

static void opening_other_sources(void **state)
{
    topoidx_options_t *options = new_options();
    hwloc_topology_t topology; /* also keeps hwloc's plug-ins loaded, which saves seconds */
    assert_true(hwloc_topology_init(&topology) == 0 &&
                hwloc_topology_set_flags(topology, HWLOC_TOPOLOGY_FLAG_WHOLE_SYSTEM) == 0);
    assert_int_equal(hwloc_topology_load(topology), 0);
    CHECK_OPEN(topoidx_open_hwloc(&t, topology, nullptr));
    assert_ok(topoidx_options_set_devices(options, true));
    assert_ok(topoidx_options_set_socket_as(options, TOPOIDX_NUMA));
    CHECK_OPEN(topoidx_open(&t, options));
    CHECK_OPEN(topoidx_open_synthetic(&t, "group:2 pack:2 core:2 pu:2", options));
    hwloc_topology_destroy(topology);
}

static void opening_invented_gpus(void **state)
{
    const char *root = text("%s/root", scratch_folder());
    const char *support = machine_path("../support");
    const char *script =
        text("bash -ec 'cd \"%s\"; . ./sysroot.sh; . ./sysroot_devices.sh; r=\"%s\"; "
             "make_sysroot \"$r\" cores=1 threads=1; "
             "add_nvidia \"$r\" 0000:10:00.0 0 0 Yes; "
             "add_pci \"$r\" 0000:90:00.0 1200 1002:74a1 1 amdgpu; "
             "for n in 0 1 2; do add_kfd_node \"$r\" $n 0000:90:00.0 $n 13$n; done'",
             support, root);
    assert_int_equal(system(script), 0); /* NOLINT(bugprone-command-processor,cert-env33-c) */
    hwloc_topology_t plugins;            /* keeps them loaded, which saves seconds */
    assert_int_equal(hwloc_topology_init(&plugins), 0);
    topoidx_options_t *options = new_options();
    assert_ok(topoidx_options_set_devices(options, true));
    topoidx_t *t = nullptr;
    setenv("HWLOC_FSROOT", root, 1);
    FOR_EACH_FAILURE(topoidx_open(&t, options), !t)
    unsetenv("HWLOC_FSROOT");
    hwloc_topology_destroy(plugins);
    assert_int_equal(topoidx_gpu_count(keep(t)), 3);
}

/* More GPUs than a search has room for on the stack, or a set has within itself. */
static void queries_of_many_devices(void **state)
{
    size_t size, length;
    char *machine = read_file(machine_path("amd-gpus.xml"), &size), *xml;
    const char *at = strstr(machine, "<object type=\"PCIDev\"");
    FILE *file = open_memstream(&xml, &length);
    fprintf(file, "%.*s", (int)(at - machine), machine);
    for (int i = 0; i < 4097; i++)
        fprintf(file,
                "<object type=\"PCIDev\" pci_busid=\"0001:%02x:%02x.0\" "
                "pci_type=\"0302 [10de:20b0] [0000:0000] 00\"/>\n",
                i / 32, i % 32);
    fputs(at, file);
    fclose(file);
    const topoidx_t *t = open_machine(write_scratch("many.xml", xml, length), every_option());
    free(xml);
    static int devices[4099];
    devices[0] = -1;
    FOR_EACH_FAILURE(topoidx_nearest_device(t, TOPOIDX_GPU, nullptr, 0), true)
    FOR_EACH_FAILURE(topoidx_nearest_devices(t, TOPOIDX_GPU, nullptr, devices, nullptr, 4099),
                     devices[0] == -1)
    devices[0] = -1;
    FOR_EACH_FAILURE(topoidx_devices_near_device(t, TOPOIDX_GPU, 2, devices, nullptr, 4099),
                     devices[0] == -1)
    CHECK_SET(topoidx_device_gpus(t, 4098, out));
}

static void growing_a_set(void **state)
{
    const topoidx_set_t *large = set_of("5000");
    unsigned long mask[128] = {[100] = 1};
    const char *hex = text("1%02000d", 0);
    hwloc_bitmap_t bitmap = hwloc_bitmap_alloc();
    hwloc_bitmap_set(bitmap, 5000);
    CHECK_SET(topoidx_set_add(out, 5000));
    CHECK_SET(topoidx_set_add_range(out, 0, 5000));
    CHECK_SET(topoidx_set_copy(out, large));
    CHECK_SET(topoidx_set_union(out, large));
    CHECK_SET(topoidx_set_parse(out, "1,5000", TOPOIDX_LIST));
    CHECK_SET(topoidx_set_parse(out, hex, TOPOIDX_MASK));
    CHECK_SET(topoidx_set_from_cpu_set(out, mask, sizeof mask));
    CHECK_SET(topoidx_set_from_hwloc(out, bitmap));
    hwloc_bitmap_free(bitmap);
}

static void answers_that_grow_a_set(void **state)
{
    const topoidx_t *t = open_machine("core:2 pu:1(indexes=0,5000)", nullptr);
    const topoidx_set_t *one = set_of("1");
    CHECK_SET(topoidx_get_online(t, out));
    CHECK_SET(topoidx_get_allowed(t, out));
    CHECK_SET(topoidx_get_ids(t, P, out));
    CHECK_SET(topoidx_cpu_kind_cpus(t, 0, out));
    CHECK_SET(topoidx_pick(t, nullptr, 2, nullptr, out, 0));
    CHECK_SET(topoidx_distribute(t, nullptr, &out, 1, 0));
    CHECK_SET(topoidx_translate_set(t, L, one, P, out, 0));
    CHECK_SET(topoidx_translate_set(t, L, one, P, out, TOPOIDX_WHOLE));

    const topoidx_t *large = open_machine("pack:64 numa:2 core:16 pu:2", nullptr);
    const topoidx_set_t *most = set_of("1-4000");
    CHECK_SET(topoidx_distribute(large, most, &out, 1, 0));
    CHECK_SET(topoidx_pick(large, most, 100, one, out, TOPOIDX_WHOLE));
}

static void other_calls(void **state)
{
    topoidx_set_t *set = nullptr;
    topoidx_options_t *options = nullptr;
    FOR_EACH_FAILURE((set = topoidx_set_new()) ? 0 : TOPOIDX_ENOMEM, true)
    FOR_EACH_FAILURE((options = topoidx_options_new()) ? 0 : TOPOIDX_ENOMEM, true)
    topoidx_set_add(set, 5000);
    FOR_EACH_FAILURE(topoidx_options_set_allowed(options, set), true)
    FOR_EACH_FAILURE(topoidx_options_set_allowed_nodes(options, set), true)
    topoidx_set_free(set);
    topoidx_options_free(options);

    const topoidx_t *t = open_machine("pack:8 core:128 pu:2", nullptr);
    static const topoidx_set_t *sets[1024];
    static uint16_t cells[1024 * 1024] = {7};
    FOR_EACH_FAILURE(topoidx_locality_matrix(t, sets, 1024, cells), cells[0] == 7)
}

static void queries_allocate_nothing(void **state)
{
    const topoidx_t *t = open_machine("interleaved-gpus.xml", every_option());
    topoidx_set_t *a = set_of("0-5"), *b = set_of("7,9");
    const topoidx_set_t *sets[] = {a, b};
    char string[128];
    int numbers[8];
    watch(1);
    int results[] = {topoidx_translate(t, P, 3, A | TOPOIDX_CORE),
                     topoidx_translate_set(t, P, a, L, a, TOPOIDX_WHOLE),
                     topoidx_locality(t, a, b),
                     topoidx_locality_string(t, a, string, sizeof string),
                     topoidx_compare_strings("CR1,3", "CR2,3"),
                     topoidx_split(t, TOPOIDX_NUMA, sets, 2, numbers),
                     topoidx_set_parse(a, "0-4095", TOPOIDX_LIST),
                     topoidx_nearest_devices(t, TOPOIDX_NIC, b, numbers, nullptr, 8),
                     topoidx_nearest_device(t, TOPOIDX_FABRIC, b, 1),
                     topoidx_devices_near_device(t, TOPOIDX_NIC, 0, numbers, nullptr, 8),
                     topoidx_device_path(t, 0, 1),
                     topoidx_device_is_fabric(t, 1),
                     topoidx_device_gpus(t, topoidx_gpu_device(t, topoidx_gpu_count(t) - 1), a),
                     topoidx_numa_memory(t, 1, &(uint64_t){0}),
                     topoidx_numa_distance(t, 0, 1),
                     topoidx_cpu_kind_cpus(t, topoidx_cpu_kind_count(t) - 1, a),
                     topoidx_get_allowed_nodes(t, a),
                     topoidx_get_binding(0, TOPOIDX_THREAD, a)};
    watching = false;
    assert_int_equal(made, 0);
    for (size_t i = 0; i < countof(results); i++)
        assert_ok(results[i]);
}

RUN_TESTS(TEST(opening_files), TEST(opening_other_sources), TEST(opening_invented_gpus),
          TEST(queries_of_many_devices), TEST(growing_a_set), TEST(answers_that_grow_a_set),
          TEST(other_calls), TEST(queries_allocate_nothing))
