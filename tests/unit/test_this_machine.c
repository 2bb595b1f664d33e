/* The running system, and a small /sys and /proc in its place. */
#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include "support.h"

static topoidx_set_t *binding(unsigned flags)
{
    topoidx_set_t *set = set_of("");
    assert_ok(topoidx_get_binding(0, flags, set));
    return set;
}

static void bind_to(const topoidx_set_t *set)
{
    unsigned long mask[1024];
    assert_ok(topoidx_set_to_cpu_set(set, mask, sizeof mask));
    assert_int_equal(sched_setaffinity(0, sizeof mask, (cpu_set_t *)mask), 0);
}

static int second_cpu(const topoidx_set_t *set)
{
    int cpu = topoidx_set_next(set, topoidx_set_next(set, -1));
    if (cpu < 0) {
        print_message("left out: this needs two CPUs\n");
        skip();
    }
    return cpu;
}

static void a_bound_process_sees_the_whole_machine_and_stays_bound(void **state)
{
    topoidx_set_t *before = binding(0), *one = set_of(text("%d", second_cpu(before)));
    bind_to(one);
    topoidx_t *t;
    assert_ok(topoidx_open(&t, nullptr));
    topoidx_set_t *after = binding(0);
    bind_to(before);
    assert_true(topoidx_set_equals(after, one));
    assert_int_equal(topoidx_count(keep(t), P), sysconf(_SC_NPROCESSORS_ONLN));
    assert_true(topoidx_is_bound(t, after));
}

static void *wait_at(void *barrier)
{
    pthread_barrier_wait(barrier);
    return nullptr;
}

static void a_process_binding_covers_all_its_threads(void **state)
{
    topoidx_set_t *before = binding(0), *one = set_of(text("%d", second_cpu(before)));
    pthread_barrier_t barrier;
    pthread_t thread;
    pthread_barrier_init(&barrier, nullptr, 2);
    assert_int_equal(pthread_create(&thread, nullptr, wait_at, &barrier), 0);
    bind_to(one);
    topoidx_set_t *of_thread = binding(TOPOIDX_THREAD), *of_process = binding(0);
    bind_to(before);
    wait_at(&barrier);
    pthread_join(thread, nullptr);
    assert_true(topoidx_set_equals(of_thread, one) && topoidx_set_equals(of_process, before));
    assert_fails(topoidx_get_binding(INT32_MAX, 0, one), TOPOIDX_ENOTFOUND,
                 "no process 2147483647");
    assert_fails(topoidx_get_binding(0, TOPOIDX_WHOLE, one), TOPOIDX_EINVAL, "unknown flags");
}

static void put(const char *path, const char *content)
{
    write_scratch(path, content, strlen(content));
}

/* Four cores of one thread, two of them performance cores, and one NVIDIA GPU. */
static topoidx_t *open_small_system(void)
{
    for (int cpu = 0; cpu < 4; cpu++) {
        const char *folder = text("sys/devices/system/cpu/cpu%d/topology", cpu);
        put(text("%s/core_id", folder), text("%d\n", cpu));
        put(text("%s/physical_package_id", folder), "0\n");
        put(text("%s/thread_siblings", folder), text("%x\n", 1 << cpu));
        put(text("%s/core_siblings", folder), "f\n");
    }
    put("sys/devices/system/cpu/online", "0-3\n");
    put("proc/cpuinfo", "");
    put("sys/devices/cpu_core/cpus", "2-3\n");
    static const char *const pci[][2] = {{"class", "0x030200\n"},
                                         {"vendor", "0x10de\n"},
                                         {"device", "0x20b0\n"},
                                         {"local_cpus", "f\n"}};
    for (size_t i = 0; i < countof(pci); i++)
        put(text("sys/bus/pci/devices/0000:3b:00.0/%s", pci[i][0]), pci[i][1]);
    put("proc/driver/nvidia/gpus/0000:3b:00.0/information",
        "Model: \t\t Example\nGPU UUID: \t GPU-0a1b2c3d-0000-1111-2222-333344445555\nDevice Minor: "
        "\t 4\n");
    setenv("HWLOC_FSROOT", scratch_folder(), 1);
    topoidx_options_t *options = new_options();
    assert_ok(topoidx_options_set_devices(options, true));
    topoidx_t *t;
    assert_ok(topoidx_open(&t, options));
    return keep(t);
}

static void the_kernel_names_the_performance_cores_on_every_hwloc(void **state)
{
    topoidx_t *t = open_small_system();
    assert_int_equal(topoidx_count(t, L), 4);
    assert_string_equal(translated(t, A, "0-1", P, 0), "2-3");
}

static void the_nvidia_driver_gives_the_minor_number_and_the_uuid(void **state)
{
    topoidx_t *t = open_small_system();
    assert_int_equal(topoidx_device_find(t, "/dev/nvidia4"), 0);
    assert_int_equal(topoidx_device_find(t, "GPU-0a1b2c3d-0000-1111-2222-333344445555"), 0);
    setenv("HWLOC_FSROOT", text("%s/proc", scratch_folder()), 1);
    assert_fails(topoidx_open(&t, nullptr), TOPOIDX_EIO, "HWLOC_FSROOT");
}

RUN_TESTS(TEST(a_bound_process_sees_the_whole_machine_and_stays_bound),
          TEST(a_process_binding_covers_all_its_threads),
          TEST(the_kernel_names_the_performance_cores_on_every_hwloc),
          TEST(the_nvidia_driver_gives_the_minor_number_and_the_uuid))
