#include <glob.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support.h"

static int save_under_size_limit(const topoidx_t *t, const char *path)
{
    pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){700, 700});
        _exit(-topoidx_save(t, path));
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? -WEXITSTATUS(status) : WTERMSIG(status);
}

static void a_killed_save_leaves_a_whole_file(void **state)
{
    const char *path = text("%s/killed.snapshot", scratch_folder());
    const topoidx_t *machines[] = {open_machine("hbm.xml", nullptr),
                                   open_machine("pack:8 core:64 pu:2", nullptr)};
    assert_ok(topoidx_save(machines[0], path));
    for (unsigned round = 0; round < 30; round++) {
        pid_t child = fork();
        assert_true(child >= 0);
        if (child == 0) {
            for (unsigned i = 1; i < 100000; i++)
                topoidx_save(machines[i % 2], path);
            _exit(1);
        }
        usleep(100 * round);
        assert_true(kill(child, SIGKILL) == 0 && waitpid(child, nullptr, 0) == child);
        int count = topoidx_count(open_machine(path, nullptr), L);
        assert_true(count == 4 || count == 1024);
    }
}

static void a_failed_save_leaves_the_old_file(void **state)
{
    const char *path = text("%s/node.snapshot", scratch_folder());
    topoidx_t *larger = open_machine("interleaved-gpus.xml", nullptr);
    assert_ok(topoidx_save(open_machine("hbm.xml", nullptr), path));
    assert_int_equal(save_under_size_limit(larger, path), TOPOIDX_EIO);
    glob_t leftovers;
    assert_int_equal(glob(text("%s/.topoidx*", scratch_folder()), 0, nullptr, &leftovers),
                     GLOB_NOMATCH);
    assert_int_equal(topoidx_count(open_machine(path, nullptr), L), 4);
    assert_fails(topoidx_save(larger, "/dev/full"), TOPOIDX_EIO, "No space left");
    assert_fails(topoidx_save(larger, "/no/such/folder/x"), TOPOIDX_EIO, "cannot create");
    char small[8] = "";
    assert_fails(topoidx_save_buffer(larger, small, sizeof small), TOPOIDX_ENOSPACE, "has 8");
}

static void a_closed_pipe_is_an_error_and_not_a_signal(void **state)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        _exit(-topoidx_save(open_machine("pack:8 core:256 pu:2", nullptr),
                            text("/dev/fd/%d", ends[1])));
    }
    char first;
    int status;
    assert_int_equal(read(ends[0], &first, 1), 1);
    close(ends[0]);
    close(ends[1]);
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFEXITED(status) && -WEXITSTATUS(status) == TOPOIDX_EIO);
}

static void saving_keeps_links_owner_and_permissions(void **state)
{
    const char *target = write_scratch("real.snapshot", "", 0),
               *link = text("%s/link.snapshot", scratch_folder());
    uid_t owner = getuid() ? getuid() : 1234;
    assert_true(chmod(target, 0640) == 0 && chown(target, owner, (gid_t)-1) == 0 &&
                symlink("real.snapshot", link) == 0);
    assert_ok(topoidx_save(open_machine("hbm.xml", nullptr), link));
    struct stat status;
    assert_true(stat(target, &status) == 0 && (status.st_mode & 0777) == 0640);
    assert_int_equal(status.st_uid, owner);
    assert_int_equal(topoidx_count(open_machine(target, nullptr), L), 4);

    assert_int_equal(unlink(target), 0);
    assert_ok(topoidx_save(open_machine("core:3 pu:1", nullptr), link));
    assert_int_equal(topoidx_count(open_machine(target, nullptr), L), 3);
}

RUN_TESTS(TEST(a_failed_save_leaves_the_old_file), TEST(a_killed_save_leaves_a_whole_file),
          TEST(a_closed_pipe_is_an_error_and_not_a_signal),
          TEST(saving_keeps_links_owner_and_permissions))
