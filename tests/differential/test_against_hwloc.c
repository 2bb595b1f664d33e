/* Every query, on recorded and random machines, against plain scans of hwloc's objects. */
#include "reference.h"

#define TABLED_SPACES 17 /* the first of all_spaces, whose ids are not labels */
#define MOST_SETS     150

struct subject {
    const topoidx_t *t;
    struct reference reference;
    struct objects spaces[TABLED_SPACES];
    uint64_t seed;
};

static void check_ids(const struct subject *subject)
{
    const topoidx_t *t = subject->t;
    for (int level = 0; level < LEVEL_COUNT; level++) {
        const struct objects *objects = &subject->reference.levels[level];
        assert_int_equal(topoidx_count(t, L | level), objects->count);
        for (int id = 0; id < objects->count; id++) {
            assert_string_equal(translated(t, L | level, text("%d", id), P, 0),
                                list_of(set_from(objects->pus[id])));
            if (topoidx_count(t, P | level) < 0)
                continue;
            int os_index = topoidx_translate(t, L | level, id, P | level),
                back = topoidx_translate(t, P | level, os_index, L | level);
            assert_int_equal(os_index,
                             objects->os_index[id] < 0 ? TOPOIDX_ENOTFOUND : objects->os_index[id]);
            assert_true(back == id || os_index < 0 ||
                        (back == TOPOIDX_EAMBIGUOUS && level != TOPOIDX_PU));
        }
    }
}

/* Logical objects are hwloc's. The others come from single PUs, which the other tests check. */
static void read_spaces(struct subject *subject)
{
    hwloc_bitmap_t none = hwloc_bitmap_alloc();
    for (int i = 0; i < TABLED_SPACES; i++) {
        struct objects *objects = &subject->spaces[i];
        int count = all_spaces[i] == P ? hwloc_bitmap_last(subject->reference.online) + 1
                                       : topoidx_count(subject->t, all_spaces[i]);
        for (int id = 0; id < count; id++)
            add_object(objects, i < LEVEL_COUNT ? subject->reference.levels[i].pus[id] : none, -1);
        for (int pu = -1;
             i >= LEVEL_COUNT && (pu = hwloc_bitmap_next(subject->reference.online, pu)) >= 0;) {
            int id = topoidx_translate(subject->t, P, pu, all_spaces[i]);
            if (id >= 0)
                hwloc_bitmap_set(objects->pus[id], (unsigned)pu);
            if (id >= 0 && (all_spaces[i] & 0xf) == TOPOIDX_PU)
                assert_int_equal(topoidx_translate(subject->t, all_spaces[i], id, P), pu);
        }
    }
    hwloc_bitmap_free(none);
}

static topoidx_set_t *scan_objects(const struct objects *objects, hwloc_const_bitmap_t pus,
                                   bool whole)
{
    topoidx_set_t *ids = set_of("");
    for (int id = 0; id < objects->count; id++)
        if (hwloc_bitmap_intersects(objects->pus[id], pus) &&
            (!whole || hwloc_bitmap_isincluded(objects->pus[id], pus)))
            topoidx_set_add(ids, id);
    return ids;
}

static int expected_single(const struct subject *subject, hwloc_const_bitmap_t pus, int to)
{
    const struct objects *nodes = &subject->reference.levels[TOPOIDX_NUMA];
    const topoidx_set_t *touched = scan_objects(&subject->spaces[to], pus, false);
    int best = -1;
    for (int id = -1; to == TOPOIDX_NUMA && (id = topoidx_set_next(touched, id)) >= 0;) {
        int excess =
            best < 0 ? 1
                     : hwloc_bitmap_weight(nodes->pus[best]) - hwloc_bitmap_weight(nodes->pus[id]);
        if (hwloc_bitmap_isincluded(pus, nodes->pus[id]) &&
            (excess > 0 || (!excess && nodes->os_index[id] < nodes->os_index[best])))
            best = id;
    }
    int count = topoidx_set_count(touched), first = topoidx_set_next(touched, -1);
    if (count == 1 && to < LEVEL_COUNT &&
        !hwloc_bitmap_isincluded(pus, subject->spaces[to].pus[first]))
        return TOPOIDX_ENOTFOUND;
    return best >= 0 ? best : count == 1 ? first : count ? TOPOIDX_EAMBIGUOUS : TOPOIDX_ENOTFOUND;
}

static void check_pair_of_spaces(struct subject *subject, int from, int to, hwloc_bitmap_t pus)
{
    const struct objects *source = &subject->spaces[from];
    draw_pus(&subject->reference, &subject->seed, pus);
    topoidx_set_t *in = scan_objects(source, pus, false),
                  *out = set_of(random_below(&subject->seed, 2) ? "3,5000" : "3");
    hwloc_bitmap_zero(pus);
    bool any_missing = false;
    for (int id = -1, checked = 0; (id = topoidx_set_next(in, id)) >= 0; checked++) {
        hwloc_bitmap_or(pus, pus, source->pus[id]);
        int single = topoidx_translate(subject->t, all_spaces[from], id, all_spaces[to]);
        if (checked < 2)
            assert_int_equal(single,
                             from == to ? id : expected_single(subject, source->pus[id], to));
        any_missing |=
            single == TOPOIDX_ENOTFOUND &&
            !topoidx_set_count(scan_objects(&subject->spaces[to], source->pus[id], false));
    }
    for (unsigned whole = 0; whole <= TOPOIDX_WHOLE; whole++) {
        int result =
            topoidx_translate_set(subject->t, all_spaces[from], in, all_spaces[to], out, whole);
        assert_int_equal(result, any_missing ? TOPOIDX_ENOTFOUND : 0);
        if (any_missing)
            assert_ok(topoidx_translate_set(subject->t, all_spaces[from], in, all_spaces[to], out,
                                            whole | TOPOIDX_SKIP_MISSING));
        assert_true(topoidx_set_equals(
            out, from == to ? in : scan_objects(&subject->spaces[to], pus, whole)));
    }
}

static void check_split(const struct subject *subject, const topoidx_set_t *const *sets,
                        hwloc_bitmap_t *bitmaps, int count)
{
    for (int level = 0; level < LEVEL_COUNT; level++) {
        const struct objects *objects =
            &subject->reference.levels[level == TOPOIDX_NUMA ? TOPOIDX_HOME_NUMA : level];
        int colors[MOST_SETS],
            groups = topoidx_split(subject->t, level, sets, (size_t)count, colors);
        topoidx_set_t *used = set_of("");
        for (int i = 0; i < count; i++) {
            int expected = TOPOIDX_NO_COLOR;
            for (int id = 0; id < objects->count && !hwloc_bitmap_iszero(bitmaps[i]); id++)
                if (hwloc_bitmap_isincluded(bitmaps[i], objects->pus[id]))
                    topoidx_set_add(used, expected = id);
            assert_int_equal(colors[i], expected);
        }
        assert_int_equal(groups, topoidx_set_count(used));
    }
}

static const char *check_string(const struct subject *subject, const topoidx_set_t *set,
                                hwloc_const_bitmap_t pus)
{
    static const char *const tags[] = {"HT", "CR", "L1", "L2", "L3", "SK", "NM"};
    int length = assert_ok(topoidx_locality_string(subject->t, set, nullptr, 0)),
        expected_length = 0;
    char *string = text("%*s", length, "");
    assert_int_equal(topoidx_locality_string(subject->t, set, string, (size_t)length + 1), length);
    for (int level = 0; level <= TOPOIDX_NUMA; level++) {
        const char *list = list_of(scan_objects(&subject->reference.levels[level], pus, false));
        if (*list)
            assert_non_null(strstr(text(":%s:", string), text(":%s%s:", tags[level], list)));
        expected_length += *list ? 3 + (int)strlen(list) : 0;
    }
    assert_int_equal(length, expected_length ? expected_length - 1 : 0);
    return string;
}

static void check_locality(struct subject *subject)
{
    static uint16_t cells[MOST_SETS * MOST_SETS];
    hwloc_bitmap_t bitmaps[MOST_SETS];
    const topoidx_set_t *sets[MOST_SETS];
    const char *strings[MOST_SETS];
    int count =
        8 + random_below(&subject->seed, random_below(&subject->seed, 4) ? 30 : MOST_SETS - 8);
    for (int i = 0; i < count; i++) {
        draw_pus(&subject->reference, &subject->seed, bitmaps[i] = hwloc_bitmap_alloc());
        sets[i] = hwloc_bitmap_iszero(bitmaps[i]) && i % 2 ? nullptr : set_from(bitmaps[i]);
        strings[i] = check_string(subject, sets[i], bitmaps[i]);
    }
    assert_ok(topoidx_locality_matrix(subject->t, sets, (size_t)count, cells));
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < count; j++) {
            int locality = topoidx_locality(subject->t, sets[i], sets[j]);
            if (i < 20 && j < 20)
                assert_int_equal(locality,
                                 scan_locality(&subject->reference, bitmaps[i], bitmaps[j]));
            assert_int_equal(cells[i * count + j], locality);
            assert_int_equal(topoidx_compare_strings(strings[i], strings[j]),
                             topoidx_locality_to_pmix(locality));
        }
    }
    for (int start = 0, few; start < count; start += few) {
        few = 1 + random_below(&subject->seed, count - start < 8 ? count - start : 8);
        uint16_t part[8 * 8];
        assert_ok(topoidx_locality_matrix(subject->t, sets + start, (size_t)few, part));
        for (int i = 0; i < few * few; i++)
            assert_int_equal(part[i], cells[(start + i / few) * count + start + i % few]);
    }
    check_split(subject, sets, bitmaps, count);
    for (int i = 0; i < count; i++)
        hwloc_bitmap_free(bitmaps[i]);
}

static void check_machine(const topoidx_t *t, hwloc_topology_t topology, uint64_t seed)
{
    struct subject subject = {.t = t, .seed = seed};
    read_reference(topology, &subject.reference);
    check_ids(&subject);
    read_spaces(&subject);
    hwloc_bitmap_t pus = hwloc_bitmap_alloc();
    for (int from = 0; from < TABLED_SPACES; from++)
        for (int to = 0; to < TABLED_SPACES; to++)
            check_pair_of_spaces(&subject, from, to, pus);
    hwloc_bitmap_free(pus);
    check_locality(&subject);
    for (int i = 0; i < TABLED_SPACES; i++)
        free_objects(&subject.spaces[i]);
    free_reference(&subject.reference);
}

static void check_visible(const topoidx_t *t, const char *path)
{
    hwloc_topology_t inside = load_topology(path, false);
    assert_int_equal(topoidx_count(t, V), hwloc_get_nbobjs_by_type(inside, HWLOC_OBJ_PU));
    for (hwloc_obj_t pu = nullptr; (pu = hwloc_get_next_obj_by_type(inside, HWLOC_OBJ_PU, pu));) {
        hwloc_obj_t core = hwloc_get_ancestor_obj_by_type(inside, HWLOC_OBJ_CORE, pu);
        assert_int_equal(topoidx_translate(t, P, (int)pu->os_index, V), pu->logical_index);
        assert_int_equal(topoidx_translate(t, P, (int)pu->os_index, V | TOPOIDX_CORE),
                         (core ? core : pu)->logical_index);
    }
    hwloc_topology_destroy(inside);
}

static void check_recorded(const char *path)
{
    topoidx_options_t *options = new_options();
    assert_ok(topoidx_options_set_partial(options, true));
    /* Before 2.4, hwloc cannot name the efficiency cores of XML. */
    assert_ok(topoidx_options_set_allow_ecores(options, HWLOC_API_VERSION < 0x20400));
    topoidx_t *t = open_machine(path, options);
    check_visible(t, path);
    /* XML 1 hides dies, and 1.x numbers nodes in its own way: across_hwlocs.sh has those. */
    if (strstr(path, ".v1.xml"))
        return;
    hwloc_topology_t topology = load_topology(path, true);
    check_machine(t, topology, strlen(path));
    hwloc_topology_destroy(topology);
}

static void recorded_machines(void **state)
{
    for_each_recorded(check_recorded);
}

/* Takes PUs away, as a broken or partly offline machine lacks them. */
static void make_irregular(hwloc_topology_t topology, uint64_t *seed)
{
    hwloc_bitmap_t kept = hwloc_bitmap_dup(hwloc_get_root_obj(topology)->cpuset);
    for (int pu = hwloc_bitmap_first(kept); (pu = hwloc_bitmap_next(kept, pu)) >= 0;)
        if (!random_below(seed, 4))
            hwloc_bitmap_clr(kept, (unsigned)pu);
    assert_int_equal(hwloc_topology_restrict(topology, kept, 0), 0);
    hwloc_bitmap_free(kept);
}

static topoidx_options_t *draw_options(hwloc_topology_t topology, uint64_t *seed)
{
    topoidx_options_t *options = new_options();
    topoidx_set_t *allowed = set_from(hwloc_get_root_obj(topology)->cpuset);
    for (int pu = topoidx_set_next(allowed, -1); (pu = topoidx_set_next(allowed, pu)) >= 0;)
        if (!random_below(seed, 3))
            topoidx_set_remove(allowed, pu);
    assert_ok(topoidx_options_set_allowed(options, random_below(seed, 2) ? allowed : nullptr));
    assert_ok(topoidx_options_set_threads_per_core(options, random_below(seed, 3)));
    assert_ok(topoidx_options_set_socket_as(options,
                                            random_below(seed, 2) ? TOPOIDX_NUMA : TOPOIDX_SOCKET));
    assert_ok(topoidx_options_set_partial(options, true)); /* make_irregular may empty a package */
    return options;
}

static void random_machines(void **state)
{
    for (uint64_t round = 0; round < 120; round++) {
        uint64_t seed = round * 7919;
        const char *description = draw_machine(&seed);
        hwloc_topology_t topology = load_topology(description, true);
        topoidx_t *t;
        if (round % 3 == 0) {
            make_irregular(topology, &seed);
            assert_ok(topoidx_open_hwloc(&t, topology, draw_options(topology, &seed)));
        } else {
            assert_ok(topoidx_open_synthetic(&t, description, draw_options(topology, &seed)));
        }
        check_machine(keep(t), topology, seed);
        hwloc_topology_destroy(topology);
        tidy(state);
    }
}

static void large_machines(void **state)
{
    static const char *const descriptions[] = {
        "pack:16 numa:1 l3:1 l2:60 core:1 pu:2(indexes=2*960:1*2)",
        "pack:6 numa:3 l3:8 core:16 pu:2(indexes=2*2304:1*2)"};
    for (size_t i = 0; i < countof(descriptions); i++) {
        hwloc_topology_t topology = load_topology(descriptions[i], true);
        check_machine(open_machine(descriptions[i], nullptr), topology, i);
        hwloc_topology_destroy(topology);
    }
}

RUN_TESTS(TEST(recorded_machines), TEST(random_machines), TEST(large_machines))
