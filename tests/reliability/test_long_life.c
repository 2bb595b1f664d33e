/* What a daemon does to a library: fork, run for months, and hand it absurd input. */
#include <glob.h>
#include <hwloc.h>
#include <malloc.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "answers.h"
#include "support.h"

static void check_in_child(bool (*holds)(const topoidx_t *t), const topoidx_t *t)
{
    pid_t child = fork();
    if (child == 0)
        _exit(!holds(t));
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

static uint64_t digest_before_fork;

static bool answers_as_before(const topoidx_t *t)
{
    topoidx_t *own;
    return digest_answers(t) == digest_before_fork && topoidx_open(&own, nullptr) == 0;
}

static void an_index_stays_usable_after_fork(void **state)
{
    const topoidx_t *t = open_machine("format-1/interleaved-gpus.snapshot", nullptr);
    digest_before_fork = digest_answers(t);
    check_in_child(answers_as_before, t);
}

static size_t count_descriptors(void)
{
    glob_t found;
    assert_int_equal(glob("/proc/self/fd/*", 0, nullptr, &found), 0);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

static void work(const char *const paths[3], int opens, int queries_an_open)
{
    topoidx_set_t *a = topoidx_set_new(), *b = topoidx_set_new();
    for (int i = 0; i < opens; i++) {
        topoidx_t *t = nullptr;
        assert_true(topoidx_open_file(&t, paths[2], nullptr) < 0);
        assert_ok(i % 20 == 0 ? topoidx_open(&t, nullptr)
                              : topoidx_open_file(&t, paths[i % 2], nullptr));
        assert_ok(topoidx_get_binding(0, 0, b));
        assert_ok(topoidx_get_online(t, a));
        for (int query = 0; query < queries_an_open; query += 2) {
            assert_ok(topoidx_locality(t, a, a));
            assert_ok(topoidx_translate_set(t, P, a, L | TOPOIDX_CORE, b, 0));
        }
        topoidx_close(t);
    }
    topoidx_set_free(a);
    topoidx_set_free(b);
}

static void a_million_queries_and_ten_thousand_opens_leave_nothing(void **state)
{
    /* hwloc loads and unloads its plug-ins for each topology, unless one is alive. */
    hwloc_topology_t alive;
    assert_int_equal(hwloc_topology_init(&alive), 0);
    const char *const paths[] = {machine_path("hbm.xml"),
                                 machine_path("format-1/interleaved-gpus.snapshot"),
                                 machine_path("saved-in-job.xml")};
    work(paths, 200, 100);
    size_t memory = mallinfo2().uordblks, descriptors = count_descriptors();
    work(paths, 10000, 100);
    /* The slack is for libxml2's tables. One leaked block in ten opens would pass it. */
    assert_in_range(mallinfo2().uordblks, 1, memory + 16384);
    assert_int_equal(count_descriptors(), descriptors);
    hwloc_topology_destroy(alive);
}

static bool refuses_what_is_past_the_limits(const topoidx_t *unused)
{
    (void)unused;
    setrlimit(RLIMIT_AS, &(struct rlimit){1 << 30, 1 << 30});
    setrlimit(RLIMIT_CPU, &(struct rlimit){3, 3});
    topoidx_t *t;
    topoidx_set_t *set = set_of("");
    char *ones = text("%*s", 2 * TOPOIDX_MAX_TEXT, ""),
         *strides = text("%*s", TOPOIDX_MAX_TEXT - 6, "");
    for (size_t i = 0; ones[i]; i++)
        ones[i] = "1,"[i % 2];
    for (size_t i = 0; strides[i]; i++)
        strides[i] = "0-65535:2,"[i % 10];
    char *tags = text("<topology>%*s</topology>", 60 << 20, ""),
         *deep = text("%*spu:1", 8 * 125, "");
    for (size_t i = 0; i < 60 << 20; i++)
        tags[strlen("<topology>") + i] = "<a/>"[i % 4];
    for (size_t i = 0; i < 8 * 125; i++)
        deep[i] = "group:1 "[i % 8];
    const char *long_field = text("CR%s1", ones);
    return topoidx_open_file(&t, "/dev/zero", nullptr) == TOPOIDX_ELIMIT &&
           strstr(topoidx_last_error(), "64 MiB") &&
           topoidx_open_synthetic(&t, "pack:1000 core:1000 pu:1000", nullptr) == TOPOIDX_ELIMIT &&
           topoidx_open_synthetic(&t, "core:2 pu:1(indexes=0,4000000000)", nullptr) ==
               TOPOIDX_ELIMIT &&
           topoidx_open_synthetic(&t, deep, nullptr) == TOPOIDX_ELIMIT &&
           topoidx_open_buffer(&t, tags, strlen(tags), nullptr) == TOPOIDX_ELIMIT &&
           topoidx_set_parse(set, "0-4000000000", TOPOIDX_LIST) == TOPOIDX_ELIMIT &&
           topoidx_set_parse(set, ones, TOPOIDX_LIST) == TOPOIDX_ELIMIT &&
           topoidx_set_parse(set, ones, TOPOIDX_MASK) == TOPOIDX_ELIMIT &&
           topoidx_compare_strings(long_field, "CR1") == TOPOIDX_ELIMIT &&
           topoidx_set_parse(set, strides, TOPOIDX_LIST) == 0 && topoidx_set_count(set) == 32768;
}

static void limits_hold_within_a_gigabyte_and_three_seconds(void **state)
{
    check_in_child(refuses_what_is_past_the_limits, nullptr);
}

static void the_index_is_small_and_grows_linearly(void **state)
{
    size_t sizes[2], held = 0;
    for (int i = 0; i < 2; i++) {
        const topoidx_t *t =
            open_machine(text("pack:%d numa:4 l3:4 l2:4 l1:1 core:1 pu:2(indexes=2*%d:1*2)",
                              2 << 4 * i, 128 << 4 * i),
                         nullptr);
        void *snapshot = snapshot_of(t, &sizes[i]);
        topoidx_t *copy;
        size_t before = mallinfo2().uordblks;
        assert_ok(topoidx_open_buffer(&copy, snapshot, sizes[i], nullptr));
        held = held ? held : mallinfo2().uordblks - before;
        keep(copy);
    }
    assert_in_range(held, sizes[0], 32768);
    assert_in_range(sizes[1], sizes[0], 17 * sizes[0]);
}

RUN_TESTS(TEST(an_index_stays_usable_after_fork),
          TEST(a_million_queries_and_ten_thousand_opens_leave_nothing),
          TEST(limits_hold_within_a_gigabyte_and_three_seconds),
          TEST(the_index_is_small_and_grows_linearly))
