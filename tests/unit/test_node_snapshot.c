/* The node's snapshot is used just when it should be, and never changes an answer. */
#include <hwloc.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

#include "answers.h"
#include "support.h"

#define CPUS  "sys/devices/system/cpu"
#define NODES "sys/devices/system/node"
#define NIC   "sys/devices/pci0000:00/0000:00:03.0"

static const char *path;

/* Runs in the invented root. */
static void shell(const char *commands)
{
    /* NOLINTNEXTLINE(cert-env33-c,bugprone-command-processor): the tree is made by a script */
    assert_int_equal(system(text("set -e; cd '%s/root'; %s", scratch_folder(), commands)), 0);
}

static void invent(const char *settings)
{
    shell(text("'%s' . nodes=2 cores=2 order=interleaved %s", machine_path("../support/sysroot.sh"),
               settings));
}

static topoidx_t *open_with(const char *snapshot, const topoidx_options_t *options)
{
    topoidx_t *t = nullptr;
    setenv("TOPOIDX_SNAPSHOT", snapshot, 1);
    assert_ok(topoidx_open(&t, options));
    return keep(t);
}

static topoidx_options_t *with_devices(void)
{
    topoidx_options_t *options = new_options();
    assert_ok(topoidx_options_set_devices(options, true));
    return options;
}

static void save(const topoidx_options_t *options)
{
    unlink(path);
    assert_ok(topoidx_save(open_with("", options), path));
}

static void boot(void)
{
    write_scratch("root/proc/self/status", "", 0);
    invent("");
    shell("mkdir -p " NIC "/net/eth0 sys/bus/pci/devices sys/class/net proc/self/ns;"
          "ln -s ../../../../" NIC " sys/bus/pci/devices; ln -s ../../../" NIC
          "/net/eth0 sys/class/net;"
          "ln -s 'net:[1]' proc/self/ns/net; cd " NIC "; ln -s ../../drivers/igb driver;"
          "echo 0x020000 >class; echo 0x8086 >vendor; echo 0x1521 >device");
    setenv("HWLOC_FSROOT", text("%s/root", scratch_folder()), 1);
    path = text("%s/machine", scratch_folder());
    save(with_devices());
}

/* `why` is NULL if the snapshot must be used. */
static topoidx_t *check(const topoidx_options_t *options, const char *why)
{
    topoidx_t *t = open_with(path, options), *discovered = open_with("", options);
    char said[200];
    assert_ok(topoidx_why_discovered(t, said, sizeof said));
    if (why ? !strstr(said, why) : *said)
        fail_msg("expected \"%s\", but the reason is \"%s\"", why ? why : "", said);
    assert_int_equal(topoidx_get_origin(t),
                     why ? TOPOIDX_FROM_DISCOVERY : TOPOIDX_FROM_NODE_SNAPSHOT);
    assert_int_equal(topoidx_get_origin(discovered), TOPOIDX_FROM_DISCOVERY);
    assert_int_equal(digest_answers(t), digest_answers(discovered));
    return t;
}

/* Only discovery reads the CPUs' own folders. */
static void a_fresh_snapshot_takes_the_place_of_discovery(void **state)
{
    boot();
    check(with_devices(), nullptr);
    uint64_t digest = digest_answers(check(nullptr, nullptr));
    shell("rm -r " CPUS "/cpu[0-9]*; sed -i s/1024/512/ " NODES "/node0/meminfo");
    (void)topoidx_level_parse("earlier");
    topoidx_t *t = open_with(path, nullptr);
    assert_non_null(strstr(topoidx_last_error(), "earlier"));
    assert_int_equal(digest_answers(t), digest);
}

static void so_does_one_of_this_very_machine(void **state)
{
    path = text("%s/machine", scratch_folder());
    mode_t mask = umask(0);
    save(with_devices());
    umask(mask);
    check(nullptr, nullptr);
    check(with_devices(), nullptr);
    topoidx_t *t = nullptr;
    setenv("TOPOIDX_SNAPSHOT", path, 1);
    setenv("HWLOC_FSROOT", "", 1);
    assert_fails(topoidx_open(&t, nullptr), TOPOIDX_EIO, "HWLOC_FSROOT is empty");
}

static void a_changed_machine_is_discovered(void **state)
{
    boot();
    shell("echo 2 >proc/sys/kernel/random/boot_id");
    check(nullptr, "since it booted");
    shell("rm proc/sys/kernel/random/boot_id");
    save(nullptr);
    check(nullptr, "since it booted");
    invent("");
    save(nullptr);
    invent("offline=5");
    assert_int_equal(topoidx_count(check(nullptr, "online CPUs"), L), 15);
    invent("nodes=1 l3s=2");
    check(nullptr, "NUMA nodes");
    invent("");
    check(nullptr, nullptr);
    shell("echo 'Node 3 MemTotal: 1048576 kB' >" NODES "/node3/meminfo");
    check(nullptr, "their memory");
    shell("cp -a . ../copy");
    save(nullptr);
    setenv("HWLOC_FSROOT", text("%s/copy", scratch_folder()), 1);
    check(nullptr, "on this machine");
}

static void changed_devices_matter_only_to_who_asks_for_them(void **state)
{
    static const char *const changes[][2] = {
        {"ln -sfn ../../drivers/vfio-pci " NIC "/driver", "drivers"},
        {"echo 1 >" NIC "/numa_node", "their nodes"},
        {"mv sys/bus/pci/devices/0000:00:03.0 .", "PCI devices"},
        {"mkdir -p sys/class/kfd/kfd/topology/nodes/0", "GPU"},
        {"echo simd_count 0 >sys/class/kfd/kfd/topology/nodes/0/properties", "GPU"},
        {"mkdir -p proc/driver/nvidia/gpus/0000:10:00.0", "GPU"},
        {"ln -sfn 'net:[2]' proc/self/ns/net", "network namespace"},
        {"mv sys/class/net/eth0 sys/class/net/ens3", "interfaces"},
    };
    boot();
    for (size_t i = 0; i < countof(changes); i++) {
        shell(changes[i][0]);
        check(with_devices(), changes[i][1]);
        assert_fails(topoidx_device_count(check(nullptr, nullptr)), TOPOIDX_EUNSUPPORTED,
                     "devices");
        save(with_devices());
        check(with_devices(), nullptr);
    }
    assert_ok(topoidx_save(check(nullptr, nullptr), path));
    check(nullptr, nullptr);
    check(with_devices(), "without devices");
}

/* hwloc gives such a card a group of its own, which is no board and moves no id. */
static void a_card_near_odd_cpus_changes_no_id(void **state)
{
    if (HWLOC_API_VERSION < 0x20000) {
        print_message("left out: hwloc 1.x does not mark the groups that it makes for devices\n");
        skip();
    }
    boot();
    invent("nodes=1 cores=4");
    shell("echo 00000505 >" NIC "/local_cpus");
    save(with_devices());
    assert_int_equal(topoidx_translate(check(nullptr, nullptr), P, 1, A), 2);
    topoidx_set_t *cpus = set_of("");
    assert_ok(topoidx_device_cpus(check(with_devices(), nullptr), 0, cpus));
    assert_set(cpus, "0,2,8,10");
}

static void other_software_or_variables_discover(void **state)
{
    boot();
    setenv("HWLOC_XML_VERBOSE", "0", 1);
    check(nullptr, nullptr);
    setenv("HWLOC_DEBUG_ALLOW_OVERLAPPING_NODE_CPUSETS", "1", 1);
    check(nullptr, "HWLOC_ variables");
    unsetenv("HWLOC_DEBUG_ALLOW_OVERLAPPING_NODE_CPUSETS");
    setenv("HWLOC_GROUPING", "0", 1);
    check(nullptr, "HWLOC_ variables");
    save(nullptr);
    check(nullptr, nullptr);
    unsetenv("HWLOC_GROUPING");
    check(nullptr, "HWLOC_ variables");
    assert_ok(topoidx_save(open_machine("pack:2 core:4 pu:2", nullptr), path));
    check(nullptr, "not discovered on this machine");
    shell(text("cat '%s' >../machine", machine_path("format-1/hbm.snapshot")));
    check(nullptr, "not discovered on this machine");
}

static void a_file_that_cannot_be_trusted_is_passed_over(void **state)
{
    static const char *const faults[][2] = {
        {"chmod g+w ../machine", "others may write"},
        {"chmod o+w ../machine", "others may write"},
        {"truncate -s -16 ../machine", "damaged"},
        {": >../machine", "damaged"},
        {"printf x | dd of=../machine bs=1 seek=700 conv=notrunc status=none", "damaged"},
        {"echo '<topology></topology>' >../machine", "no snapshot"},
        {"rm ../machine; mkfifo ../machine", "not a regular file"},
        {"ln -sf /dev/zero ../machine", "not a regular file"},
        {"rm ../machine", "no such file"},
    };
    boot();
    for (size_t i = 0; i < countof(faults); i++) {
        shell(faults[i][0]);
        check(nullptr, faults[i][1]);
        save(nullptr);
    }
    if (chown(path, 1234, (gid_t)-1) == 0)
        check(nullptr, "another user");
    else
        print_message("left out: only root can give the node's snapshot to another user\n");
}

static void check_allowed(const char *pus, const char *nodes)
{
    topoidx_set_t *set = set_of("");
    topoidx_t *t = check(nullptr, nullptr);
    assert_ok(topoidx_get_allowed(t, set));
    assert_set(set, pus);
    assert_ok(topoidx_get_allowed_nodes(t, set));
    assert_set(set, nodes);
}

static void enter(const char *folder, const char *prefix, const char *suffix, const char *pus)
{
    shell(text("rm -rf sys/fs; mkdir -p %s/job; cd %s/job; echo %s >%scpus%s; echo 1,3 >%smems%s",
               folder, folder, pus, prefix, suffix, prefix, suffix));
}

static void the_cpuset_is_the_callers(void **state)
{
    boot();
    shell("echo /job >proc/self/cpuset");
    enter("sys/fs/cgroup", "cpuset.", ".effective", "2-3,10");
    check_allowed("2-3,10", "1,3");
    save(nullptr);
    enter("sys/fs/cgroup/cpuset", "cpuset.", "", "4-40");
    check_allowed("4-15", "1,3");
    enter("sys/fs/elsewhere", "", "", "7");
    check_allowed("0-15", "0-3");
    shell("printf 'proc /proc proc rw 0 0\\nnone /sys/fs/elsewhere cgroup rw,cpuset,noprefix 0 "
          "0\\n' >proc/mounts");
    check_allowed("7", "1,3");
    shell("rm proc/self/cpuset; echo 0::/job >proc/self/cgroup");
    enter("sys/fs/cgroup", "cpuset.", ".effective", "8-9");
    check_allowed("8-9", "1,3");
    shell("mkdir sys/fs/cgroup/job/task proc/7; echo 0::/job/task >proc/self/cgroup; echo 0::/gone "
          ">proc/7/cgroup");
    check_allowed("8-9", "1,3");
    topoidx_set_t *cpuset = set_of("");
    assert_ok(topoidx_get_cpuset(check(nullptr, nullptr), 0, cpuset));
    assert_set(cpuset, "8-9");
    assert_fails(topoidx_get_cpuset(check(nullptr, nullptr), 7, cpuset), TOPOIDX_ENOTFOUND,
                 "process 7");
    setenv("HWLOC_ALLOW", "all", 1);
    check_allowed("0-15", "0-3");
    unsetenv("HWLOC_ALLOW");

    /* A cpuset that cannot be read is not guessed. */
    shell("mkdir sys/fs/cgroup/job/task/cpuset.cpus.effective");
    topoidx_t *t = nullptr;
    assert_fails(topoidx_open(&t, nullptr), TOPOIDX_EIO, "give the allowed CPUs");
    topoidx_options_t *options = new_options();
    assert_ok(topoidx_options_set_allowed(options, set_of("8")));
    assert_fails(topoidx_get_allowed_nodes(check(options, nullptr), cpuset), TOPOIDX_EUNSUPPORTED,
                 "unknown");
}

static void so_are_the_options(void **state)
{
    boot();
    topoidx_options_t *options = new_options();
    assert_ok(topoidx_options_set_socket_as(options, TOPOIDX_NUMA));
    assert_ok(topoidx_options_set_threads_per_core(options, 1));
    assert_ok(topoidx_options_set_allowed(options, set_of("1-2")));
    assert_ok(topoidx_options_set_allowed_nodes(options, set_of("2")));
    assert_string_equal(layout_of(check(options, nullptr)), "8 = 1x4x2x1");
    save(options);
    assert_string_equal(layout_of(check(nullptr, nullptr)), "16 = 1x2x4x2");
    check_allowed("0-15", "0-3");
    topoidx_t *t = nullptr;
    setenv("TOPOIDX_SNAPSHOT", path, 1);
    assert_ok(topoidx_options_set_allowed(options, set_of("16")));
    assert_fails(topoidx_open(&t, options), TOPOIDX_ENOTFOUND, "PU P#16");
}

struct replacer {
    const topoidx_t *machines[2];
    atomic_int rounds;
    atomic_bool done;
};

static void *replace_again_and_again(void *data)
{
    struct replacer *replacer = data;
    while (!replacer->done)
        topoidx_save(replacer->machines[replacer->rounds++ % 2], path);
    return nullptr;
}

static void a_file_may_be_replaced_during_the_open(void **state)
{
    boot();
    struct replacer replacer = {
        .machines = {open_with("", nullptr), open_machine("core:3 pu:1", nullptr)}};
    uint64_t digest = digest_answers(replacer.machines[0]);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, nullptr, replace_again_and_again, &replacer), 0);
    int seen[2] = {}, wrong = 0;
    for (int round = 0; round < 20000 && (seen[0] < 20 || seen[1] < 20); round++) {
        topoidx_t *t = open_with(path, nullptr);
        seen[topoidx_get_origin(t)]++;
        wrong += digest_answers(t) != digest;
    }
    replacer.done = true;
    pthread_join(thread, nullptr);
    assert_true(seen[TOPOIDX_FROM_DISCOVERY] && seen[TOPOIDX_FROM_NODE_SNAPSHOT] && !wrong);
}

RUN_TESTS(TEST(a_fresh_snapshot_takes_the_place_of_discovery),
          TEST(so_does_one_of_this_very_machine), TEST(a_changed_machine_is_discovered),
          TEST(changed_devices_matter_only_to_who_asks_for_them),
          TEST(a_card_near_odd_cpus_changes_no_id), TEST(other_software_or_variables_discover),
          TEST(a_file_that_cannot_be_trusted_is_passed_over), TEST(the_cpuset_is_the_callers),
          TEST(so_are_the_options), TEST(a_file_may_be_replaced_during_the_open))
