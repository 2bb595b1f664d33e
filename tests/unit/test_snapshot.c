#include "answers.h"
#include "index/block.h"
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

static topoidx_t *open_bytes(const void *snapshot, size_t size, const topoidx_options_t *options)
{
    topoidx_t *t = nullptr;
    assert_ok(topoidx_open_buffer(&t, snapshot, size, options));
    return keep(t);
}

static struct cache cache_of(const void *snapshot, size_t size)
{
    struct facts facts;
    struct cache cache;
    assert_ok(tix_read_sections(snapshot, size, &facts, &cache));
    return cache;
}

/* Another release's tables have another stamp, and mean nothing here. */
static void check_saved_again(const topoidx_t *t)
{
    size_t size;
    void *snapshot = snapshot_of(t, &size);
    assert_int_equal(digest_answers(open_bytes(snapshot, size, nullptr)), digest_answers(t));
    struct cache cache = cache_of(snapshot, size);
    memset((void *)cache.data, 0x5a, cache.size);
    tix_seal(snapshot, size, SNAPSHOT_FORMAT);
    assert_int_equal(digest_answers(open_bytes(snapshot, size, nullptr)), digest_answers(t));
}

static topoidx_options_t *choose_all(topoidx_level_t socket, bool ecores, int threads, int pu)
{
    topoidx_options_t *options = rich_options(text("%d", pu));
    assert_ok(topoidx_options_set_socket_as(options, socket));
    assert_ok(topoidx_options_set_allow_ecores(options, ecores));
    assert_ok(topoidx_options_set_threads_per_core(options, threads));
    return options;
}

static void check_round_trip(const char *name)
{
    topoidx_t *source = open_machine(name, rich_options(nullptr));
    check_saved_again(source);

    int last = topoidx_translate(source, L, topoidx_count(source, L) - 1, P);
    topoidx_options_t *options[] = {
        choose_all(TOPOIDX_NUMA, true, 1, last),
        choose_all(TOPOIDX_SOCKET, false, 0, topoidx_translate(source, L, 0, P))};
    const topoidx_t *direct[] = {open_machine(name, options[0]), open_machine(name, options[1])};
    for (int saver = 0; saver < 2; saver++) {
        size_t size;
        const void *snapshot = snapshot_of(direct[saver], &size);
        const topoidx_t *copy = open_bytes(snapshot, size, options[!saver]);
        assert_int_equal(topoidx_count(copy, V), 1);
        assert_int_equal(digest_answers(copy), digest_answers(direct[!saver]));
    }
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

/* What release 1.0 answered from each of the snapshots that it saved. */
static const struct {
    const char *name;
    uint64_t digest;
} fixtures[] = {
    {"amd-gpus", 0x06dc4dcfc64d3c2c},   {"boards-two-threads", 0xc957f5078734bc07},
    {"hbm", 0x909bf66246361b8e},        {"hybrid-ecores", 0x362c2cf2b434bf33},
    {"hybrid", 0x7176f559e57b7dc7},     {"interleaved-gpus", 0xebc63d48e51f8d61},
    {"l3-sockets", 0xa5c854f0eabf4341}, {"nested-nodes", 0xdc0c784d68696e51},
    {"no-devices", 0x6330a9f92c94ced7}, {"partial", 0x827f19d2cceba7e9},
    {"shuffled", 0x5031e9644d490f2a},   {"uneven", 0xeebf58852d0c6df7},
};

static void format_1_gives_the_answers_of_release_1_0(void **state)
{
    for (size_t i = 0; i < countof(fixtures); i++) {
        topoidx_t *t = open_machine(text("format-1/%s.snapshot", fixtures[i].name), nullptr);
        assert_int_equal(digest_format_1_answers(t), fixtures[i].digest);
        check_saved_again(t);
    }
    topoidx_t *t = open_machine("format-1/interleaved-gpus.snapshot", rich_options("4-39"));
    assert_string_equal(layout_of(t), "40 = 1x2x10x2");
    assert_int_equal(topoidx_count(t, V), 36);
    assert_int_equal(topoidx_device_find(t, "mlx5_0"), 5);
}

static void format_2_gives_the_answers_of_release_1_1(void **state)
{
    static const typeof(*fixtures) saved[] = {
        {"gpus", 0x40dc527ca9e44a29},
        {"hybrid", 0x7176f559e57b7dc7},
        {"nested-nodes", 0x7b525e2d27c53712},
    };
    for (size_t i = 0; i < countof(saved); i++) {
        topoidx_t *t = open_machine(text("format-2/%s.snapshot", saved[i].name), nullptr);
        assert_int_equal(digest_format_1_answers(t), saved[i].digest);
        check_saved_again(t);
    }
    topoidx_set_t *set = set_of("");
    assert_ok(topoidx_cpu_kind_cpus(open_machine("format-2/hybrid.snapshot", nullptr), 0, set));
    assert_set(set, "2-3"); /* as lstopo --cpukinds ranks them */
    topoidx_t *t = open_machine("format-2/gpus.snapshot", nullptr);
    uint64_t bytes;
    assert_ok(topoidx_numa_memory(t, 2, &bytes));
    assert_int_equal(bytes, UINT64_C(48) << 30);
    assert_int_equal(topoidx_numa_distance(t, 2, 3), 12);
    assert_ok(topoidx_get_allowed_nodes(t, set));
    assert_set(set, "1,3");
    assert_int_equal(topoidx_gpu_device(t, 1), 1);
    assert_int_equal(topoidx_device_is_fabric(t, 2), 1);
    assert_int_equal(topoidx_device_path(t, 1, 2), TOPOIDX_PATH_NUMA);
    assert_int_equal(topoidx_get_layout(t, TOPOIDX_LAYOUT_SLURM_SOCKETS), 4);
}

static void format_1_says_what_it_lacks(void **state)
{
    topoidx_t *t = open_machine("format-1/amd-gpus.snapshot", nullptr);
    assert_fails(topoidx_get_allowed_nodes(t, set_of("")), TOPOIDX_EUNSUPPORTED, "save it again");
    size_t size;
    const void *again = snapshot_of(t, &size);
    assert_string_equal(layout_of(open_bytes(again, size, choose_all(TOPOIDX_NUMA, false, 0, 0))),
                        "8 = 1x4x2x1");
    assert_fails(topoidx_open_buffer(&t, again, size, choose_all(TOPOIDX_SOCKET, false, 0, 0)),
                 TOPOIDX_EUNSUPPORTED, "kind of socket");
    assert_fails(topoidx_open_buffer(&t, again, size, choose_all(TOPOIDX_NUMA, true, 0, 0)),
                 TOPOIDX_EUNSUPPORTED, "efficiency cores");
    assert_fails(topoidx_open_buffer(&t, again, size, choose_all(TOPOIDX_NUMA, false, 2, 0)),
                 TOPOIDX_EUNSUPPORTED, "threads per core");
}

static void options_stay_with_the_snapshot(void **state)
{
    topoidx_options_t *saved = new_options(), *other = new_options();
    assert_ok(topoidx_options_set_socket_as(saved, TOPOIDX_NUMA));
    assert_ok(topoidx_options_set_allowed(saved, set_of("2-3")));
    const char *path = text("%s/node.snapshot", scratch_folder());
    assert_ok(topoidx_save(open_machine("amd-gpus.xml", saved), path));
    assert_string_equal(layout_of(open_machine(path, other)), "8 = 1x4x2x1");
    assert_int_equal(topoidx_count(open_machine(path, other), V), 2);
    assert_int_equal(topoidx_get_origin(open_machine(path, other)), TOPOIDX_FROM_SNAPSHOT);
    assert_ok(topoidx_options_set_allow_all(other, true));
    assert_int_equal(topoidx_count(open_machine(path, other), V), 8);
    assert_ok(topoidx_options_set_socket_as(other, TOPOIDX_SOCKET));
    assert_string_equal(layout_of(open_machine(path, other)), "8 = 1x2x4x1");

    topoidx_t *t = nullptr;
    assert_ok(topoidx_options_set_devices(other, true));
    assert_fails(topoidx_open_file(&t, path, other), TOPOIDX_EUNSUPPORTED, "without devices");
    assert_ok(topoidx_options_set_devices_optional(other, true));
    assert_fails(topoidx_device_count(open_machine(path, other)), TOPOIDX_EUNSUPPORTED, "devices");
}

static void tables_with_this_stamp_are_used(void **state)
{
    size_t size;
    void *snapshot = snapshot_of(open_machine("pack:2 core:2 pu:1", nullptr), &size);
    struct index_header *header = (void *)cache_of(snapshot, size).data;
    header->even = false;
    tix_seal(snapshot, size, SNAPSHOT_FORMAT);
    assert_string_equal(layout_of(open_bytes(snapshot, size, nullptr)), "4 uneven 1x2x2x1");
    header->stamp++;
    tix_seal(snapshot, size, SNAPSHOT_FORMAT);
    assert_string_equal(layout_of(open_bytes(snapshot, size, nullptr)), "4 = 1x2x2x1");
}

static void rename_section(char *snapshot, size_t size, const char *tag)
{
    char *entry = memmem(snapshot, size, tag, 4);
    assert_non_null(entry);
    entry[0] = '+';
    tix_seal(snapshot, size, SNAPSHOT_FORMAT);
}

static void a_later_release_may_add_sections(void **state)
{
    size_t size;
    topoidx_t *t = open_machine("interleaved-gpus.xml", rich_options(nullptr));
    char *snapshot = snapshot_of(t, &size);
    rename_section(snapshot, size, "CACH");
    assert_int_equal(digest_answers(open_bytes(snapshot, size, nullptr)), digest_answers(t));
    rename_section(snapshot, size, "DEVS");
    assert_fails(topoidx_open_buffer(&t, snapshot, size, nullptr), TOPOIDX_EFORMAT, "device list");
    rename_section(snapshot, size, "LCOR");
    assert_fails(topoidx_open_buffer(&t, snapshot, size, nullptr), TOPOIDX_EFORMAT, "bad LCOR");
}

static void allowed_nodes_are_kept_and_can_be_replaced(void **state)
{
    topoidx_options_t *options = new_options();
    topoidx_set_t *nodes = set_of("");
    assert_ok(topoidx_get_allowed_nodes(open_machine("hbm.xml", nullptr), nodes));
    assert_set(nodes, "0-3");
    assert_ok(topoidx_options_set_allowed_nodes(options, set_of("1,3")));
    size_t size;
    const void *snapshot = snapshot_of(open_machine("hbm.xml", options), &size);
    assert_ok(topoidx_get_allowed_nodes(open_bytes(snapshot, size, nullptr), nodes));
    assert_set(nodes, "1,3");
    assert_ok(topoidx_options_set_allowed_nodes(options, set_of("0")));
    assert_ok(topoidx_get_allowed_nodes(open_bytes(snapshot, size, options), nodes));
    assert_set(nodes, "0");
    topoidx_t *t = nullptr;
    assert_ok(topoidx_options_set_allowed_nodes(options, set_of("4")));
    assert_fails(topoidx_open_buffer(&t, snapshot, size, options), TOPOIDX_ENOTFOUND,
                 "NUMA node P#4: this machine has 0-3");
    assert_fails(topoidx_options_set_allowed_nodes(options, set_of("")), TOPOIDX_EINVAL, "empty");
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

static void check_mended_change(struct envelope *snapshot, const void *field, uint16_t value,
                                const char *words)
{
    uint16_t old;
    topoidx_t *t = nullptr;
    memcpy(&old, field, sizeof old);
    memcpy((void *)field, &value, sizeof value);
    tix_seal(snapshot, snapshot->size, SNAPSHOT_FORMAT);
    assert_fails(topoidx_open_buffer(&t, snapshot, snapshot->size, nullptr), TOPOIDX_EFORMAT,
                 words);
    memcpy((void *)field, &old, sizeof old);
}

static void a_right_checksum_does_not_excuse_wrong_offsets(void **state)
{
    size_t size;
    void *snapshot =
        snapshot_of(open_machine("interleaved-gpus.xml", rich_options(nullptr)), &size);
    struct facts facts;
    struct cache cache;
    struct tables tables;
    assert_ok(tix_read_sections(snapshot, size, &facts, &cache));
    assert_int_equal(tix_tables_attach(cache, &facts, &tables), cache.size);
    const struct index_header *header = cache.data;
    const struct partition *cores = &tables.partitions[header->partition_of_column[TOPOIDX_CORE]];
    check_mended_change(snapshot, &header->labels[0].slot_count, 1024, "size of the tables");
    check_mended_change(snapshot, &cores->span_start[3], 2, "span offset");
    check_mended_change(snapshot, &cores->span_word[3], 1, "bad span");
    check_mended_change(snapshot, &cores->id_of_pu[5], 20, "bad id");
    check_mended_change(snapshot, &cores->first_pu[5], 64, "bad PU");
    check_mended_change(snapshot, &facts.id_of_pu[TOPOIDX_NUMA][1], 2, "bad id");
    check_mended_change(snapshot, &facts.wider_node[0], 0, "bad node");
    check_mended_change(snapshot, &facts.devices.name_start[1], 2, "name offset");
    check_mended_change(snapshot, &facts.devices.list[0].place, 2, "bad device");
    check_mended_change(snapshot, facts.devices.names, '\033', "bad name");
    ((struct index_header *)header)->stamp++;
    check_mended_change(snapshot, &facts.schedule[1], facts.schedule[0], "bad schedule");
    check_mended_change(snapshot, &facts.id_of_pu[TOPOIDX_PU][1], 0, "bad id");

    /* Only a machine of several words has links. */
    snapshot = snapshot_of(open_machine("pack:2 core:32 pu:2", nullptr), &size);
    assert_ok(tix_read_sections(snapshot, size, &facts, &cache));
    tix_tables_attach(cache, &facts, &tables);
    check_mended_change(snapshot, &tables.tiers[1].siblings.start[1], 900, "link offset");
}

static void flip_each_byte(unsigned char *snapshot, size_t size, const topoidx_options_t *options)
{
    size_t opened = 0, refused = 0;
    uint32_t format = (uint32_t)assert_ok(tix_check_envelope(snapshot, size));
    uint64_t seed = 4;
    for (size_t at = sizeof(struct envelope); at < size; at++) {
        unsigned char flip = (unsigned char)(1 << random_below(&seed, 8));
        topoidx_t *t = nullptr;
        snapshot[at] ^= flip;
        tix_seal(snapshot, size, format);
        if (topoidx_open_buffer(&t, snapshot, size, options) == 0)
            opened += digest_answers(t) != 0;
        else
            refused++;
        topoidx_close(t);
        snapshot[at] ^= flip;
    }
    tix_seal(snapshot, size, format);
    assert_true(opened > 0 && refused > size / 8);
}

/* The sanitizer builds are what make this one bite. */
static void whatever_opens_is_safe_to_query(void **state)
{
    size_t size;
    void *snapshot = snapshot_of(open_machine("amd-gpus.xml", rich_options(nullptr)), &size);
    flip_each_byte(snapshot, size, nullptr);
    flip_each_byte(snapshot, size, choose_all(TOPOIDX_NUMA, true, 1, 1));
    snapshot = read_file(machine_path("format-1/amd-gpus.snapshot"), &size);
    flip_each_byte(snapshot, size, nullptr);
}

RUN_TESTS(TEST(a_snapshot_answers_as_its_source), TEST(so_does_that_of_each_recorded_machine),
          TEST(format_1_gives_the_answers_of_release_1_0),
          TEST(format_2_gives_the_answers_of_release_1_1), TEST(format_1_says_what_it_lacks),
          TEST(options_stay_with_the_snapshot), TEST(tables_with_this_stamp_are_used),
          TEST(a_later_release_may_add_sections), TEST(allowed_nodes_are_kept_and_can_be_replaced),
          TEST(every_truncation_and_every_flipped_byte_is_refused),
          TEST(a_right_checksum_does_not_excuse_wrong_offsets),
          TEST(whatever_opens_is_safe_to_query))
