/* An open that runs out of descriptors, for good or for a moment, fails or is right. */
#undef _FORTIFY_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "support.h"

static int opens_left = -1, failures_left;

/* hwloc opens each file of /sys through one of these two. */
// NOLINTBEGIN(bugprone-reserved-identifier,misc-use-internal-linkage)
int __openat_2(int folder, const char *path, int flags);
int __openat_2(int folder, const char *path, int flags)
{
    if (opens_left > 0)
        opens_left--;
    else if (opens_left == 0 && failures_left-- > 0)
        return errno = EMFILE, -1;
    return (int)syscall(SYS_openat, folder, path, flags, 0600);
}
// NOLINTEND(bugprone-reserved-identifier,misc-use-internal-linkage)

int openat(int folder, const char *path, int flags, ...) // NOLINT(readability-inconsistent-*)
{
    return __openat_2(folder, path, flags);
}

static const char *describe(const topoidx_t *t)
{
    const char *all = "";
    for (int pu = 0; pu < 8; pu++)
        for (size_t i = 0; i < SPACE_COUNT; i++)
            all = text("%s %d", all, topoidx_translate(t, P, pu, all_spaces[i]));
    for (int node = 0; node < 2; node++) {
        uint64_t bytes = 0;
        assert_ok(topoidx_numa_memory(t, node, &bytes));
        all = text("%s %ju %d", all, (uintmax_t)bytes, topoidx_numa_distance(t, node, !node));
    }
    return all;
}

static const char *invent_machine(void)
{
    const char *script = machine_path("../support/sysroot.sh");
    // NOLINTNEXTLINE(bugprone-command-processor,cert-env33-c)
    assert_int_equal(system(text("'%s' '%s' cores=2 order=alternating", script, scratch_folder())),
                     0);
    setenv("HWLOC_FSROOT", scratch_folder(), 1);
    topoidx_t *t;
    assert_ok(topoidx_open(&t, nullptr));
    return describe(keep(t));
}

static bool fails_or_gives(const char *expected, int result, topoidx_t *t)
{
    if (result < 0)
        assert_int_equal(result, TOPOIDX_EIO);
    else
        assert_string_equal(describe(t), expected);
    topoidx_close(t);
    return result < 0;
}

static void few_descriptors(void **state)
{
    const char *expected = invent_machine();
    struct rlimit usual;
    getrlimit(RLIMIT_NOFILE, &usual);
    int failures = 0;
    for (rlim_t limit = 0; limit < 64; limit++) {
        topoidx_t *t = nullptr;
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit, usual.rlim_max});
        int result = topoidx_open(&t, nullptr);
        setrlimit(RLIMIT_NOFILE, &usual);
        failures += fails_or_gives(expected, result, t);
    }
    assert_in_range(failures, 4, 63);
}

static void none_for_a_moment(void **state)
{
    const char *expected = invent_machine();
    int first = 0;
    for (bool struck = true; struck; first++)
        for (int length = 1; length <= 5; length += 4) {
            topoidx_t *t = nullptr;
            opens_left = first;
            failures_left = length;
            int result = topoidx_open(&t, nullptr);
            struck = failures_left < length;
            opens_left = -1;
            fails_or_gives(expected, result, t);
        }
    assert_true(first > 100);
}

RUN_TESTS(TEST(few_descriptors), TEST(none_for_a_moment))
