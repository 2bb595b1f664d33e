#include <glob.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "answers.h"
#include "index/block.h"
#undef COUNT_OF
#undef LEVEL_COUNT
#include "support.h"

static topoidx_options_t *rich_options(const char *allowed)
{
    topoidx_options_t *options = new_options();
    assert_ok(topoidx_options_set_devices(options, true));
    assert_ok(topoidx_options_set_partial(options, true));
    assert_ok(topoidx_options_set_allowed(options, allowed ? set_of(allowed) : nullptr));
    return options;
}

static void check_round_trip(const char *name)
{
    size_t size;
    topoidx_t *source = open_machine(name, rich_options(nullptr)), *copy;
    const void *snapshot = snapshot_of(source, &size);
    assert_ok(topoidx_open_buffer(&copy, snapshot, size, nullptr));
    assert_int_equal(digest_answers(keep(copy)), digest_answers(source));

    const char *one_cpu = text("%d", topoidx_translate(source, L, topoidx_count(source, L) - 1, P));
    assert_ok(topoidx_open_buffer(&copy, snapshot, size, rich_options(one_cpu)));
    assert_int_equal(topoidx_count(keep(copy), V), 1);
    assert_int_equal(digest_answers(copy),
                     digest_answers(open_machine(name, rich_options(one_cpu))));
}

static void a_snapshot_answers_as_its_source(void **state)
{
    static const char *const names[] = {"interleaved-gpus.xml", "amd-gpus.xml", "nested-nodes.xml",
                                        "uneven.xml", "saved-in-job.xml"};
    for (size_t i = 0; i < countof(names); i++)
        check_round_trip(names[i]);
}

static void so_does_that_of_each_recorded_machine(void **state)
{
    for_each_recorded(check_round_trip);
}

static void format_1_still_opens(void **state)
{
    topoidx_t *t = open_machine("format-1.snapshot", nullptr);
    assert_string_equal(layout_of(t), "40 = 1x2x10x2");
    assert_string_equal(translated(t, P, "9", V, 0), "9");
    assert_int_equal(topoidx_device_find(t, "mlx5_0"), 5);
    assert_int_equal(digest_answers(t),
                     digest_answers(open_machine("interleaved-gpus.xml", rich_options("0-9"))));
}

static void options_stay_with_the_snapshot(void **state)
{
    topoidx_options_t *saved = new_options(), *other = new_options();
    assert_ok(topoidx_options_set_socket_as(saved, TOPOIDX_NUMA));
    const char *path = text("%s/node.snapshot", scratch_folder());
    assert_ok(topoidx_save(open_machine("amd-gpus.xml", saved), path));
    assert_string_equal(layout_of(open_machine(path, other)), "8 = 1x4x2x1");
    assert_string_equal(layout_of(open_machine(path, saved)), "8 = 1x4x2x1");
    topoidx_t *t = nullptr;
    assert_fails(topoidx_open_file(&t, path, rich_options(nullptr)), TOPOIDX_EUNSUPPORTED,
                 "without devices");
    assert_ok(topoidx_options_set_threads_per_core(other, 2));
    assert_fails(topoidx_open_file(&t, path, other), TOPOIDX_EUNSUPPORTED, "threads per core");
    assert_ok(topoidx_options_set_allow_ecores(other, true));
    assert_fails(topoidx_open_file(&t, path, other), TOPOIDX_EUNSUPPORTED, "efficiency cores");
    assert_ok(topoidx_options_set_socket_as(other, TOPOIDX_SOCKET));
    assert_fails(topoidx_open_file(&t, path, other), TOPOIDX_EUNSUPPORTED, "kind of socket");
}

static void every_truncation_and_every_flipped_byte_is_refused(void **state)
{
    size_t size;
    unsigned char *snapshot =
        snapshot_of(open_machine("interleaved-gpus.xml", rich_options(nullptr)), &size);
    topoidx_t *t = nullptr;
    for (size_t at = 0; at < size; at++) {
        assert_fails(topoidx_open_buffer(&t, snapshot, at, nullptr), TOPOIDX_EFORMAT,
                     at ? "cut off" : "empty");
        for (unsigned change = 1; change <= 256; change *= 2) {
            unsigned char flip = change < 256 ? (unsigned char)change : 0xff;
            snapshot[at] ^= flip;
            assert_true(topoidx_open_buffer(&t, snapshot, size, nullptr) < 0);
            snapshot[at] ^= flip;
        }
    }
    assert_null(t);
}

static void check_mended_change(struct index_header *snapshot, const void *field, uint16_t value,
                                const char *words)
{
    uint16_t old;
    topoidx_t *t = nullptr;
    memcpy(&old, field, sizeof old);
    memcpy((void *)field, &value, sizeof value);
    mend_checksum(snapshot, snapshot->size);
    assert_fails(topoidx_open_buffer(&t, snapshot, snapshot->size, nullptr), TOPOIDX_EFORMAT,
                 words);
    memcpy((void *)field, &old, sizeof old);
}

static void a_right_checksum_does_not_excuse_wrong_offsets(void **state)
{
    size_t size;
    struct index_header *header =
        snapshot_of(open_machine("interleaved-gpus.xml", rich_options(nullptr)), &size);
    struct tables tables;
    assert_int_equal(tix_block_attach(header, &tables), size);
    const struct partition *cores = &tables.partitions[header->partition_of_column[TOPOIDX_CORE]];
    check_mended_change(header, &header->name_bytes, 60000, "do not add up");
    check_mended_change(header, &header->word_count, 2, "PU count");
    check_mended_change(header, &cores->span_start[3], 2, "span offset");
    check_mended_change(header, &cores->span_word[3], 1, "bad span");
    check_mended_change(header, &cores->id_of_pu[5], 20, "bad id");
    check_mended_change(header, &cores->first_pu[5], 64, "bad PU");
    check_mended_change(header, &tables.tiers[1].siblings.start[1], 900, "link offset");
    check_mended_change(header, &tables.wider_node[0], 0, "bad node");
    check_mended_change(header, &tables.devices.name_start[1], 2, "name offset");
    check_mended_change(header, &tables.devices.list[0].place, 2, "bad device");
    check_mended_change(header, tables.devices.names, '\033', "bad name");
}

/* The sanitizer builds are what make this one bite. */
static void whatever_opens_is_safe_to_query(void **state)
{
    size_t size, opened = 0, refused = 0;
    unsigned char *snapshot =
        snapshot_of(open_machine("amd-gpus.xml", rich_options(nullptr)), &size);
    uint64_t seed = 4;
    for (size_t at = offsetof(struct index_header, settings); at < size; at++) {
        unsigned char flip = (unsigned char)(1 << random_below(&seed, 8));
        topoidx_t *t = nullptr;
        snapshot[at] ^= flip;
        mend_checksum(snapshot, size);
        if (topoidx_open_buffer(&t, snapshot, size, nullptr) == 0)
            opened += digest_answers(t) != 0;
        else
            refused++;
        topoidx_close(t);
        snapshot[at] ^= flip;
    }
    assert_true(opened > 0 && refused > size / 4);
}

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

RUN_TESTS(TEST(a_snapshot_answers_as_its_source), TEST(so_does_that_of_each_recorded_machine),
          TEST(format_1_still_opens), TEST(options_stay_with_the_snapshot),
          TEST(every_truncation_and_every_flipped_byte_is_refused),
          TEST(a_right_checksum_does_not_excuse_wrong_offsets),
          TEST(whatever_opens_is_safe_to_query), TEST(a_failed_save_leaves_the_old_file),
          TEST(a_killed_save_leaves_a_whole_file), TEST(a_closed_pipe_is_an_error_and_not_a_signal),
          TEST(saving_keeps_links_owner_and_permissions))
