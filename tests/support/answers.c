#include "answers.h"

#include "random.h"

#define SET_COUNT 9

static constexpr int MOST_NOTED = 64; /* nodes, kinds, devices or GPUs */

struct digest {
    uint64_t value, seed;
    topoidx_set_t *scratch;
};

static void note(struct digest *digest, int answer)
{
    digest->value = (digest->value ^ (uint32_t)answer) * UINT64_C(0x100000001b3);
}

static void note_set(struct digest *digest, int result)
{
    note(digest, result);
    for (int id = -1; result >= 0 && (id = topoidx_set_next(digest->scratch, id)) >= 0;)
        note(digest, id);
}

static void note_text(struct digest *digest, int length, const char *text)
{
    note(digest, length);
    for (int i = 0; i < length; i++)
        note(digest, text[i]);
}

static void note_translations(struct digest *digest, const topoidx_t *t, topoidx_space_t from)
{
    int count = topoidx_count(t, from);
    note_set(digest, topoidx_get_ids(t, from, digest->scratch));
    for (topoidx_space_t to = TOPOIDX_PHYSICAL; to < TOPOIDX_VISIBLE + 2; to++) {
        if ((to & 0xf) > TOPOIDX_BOARD || __builtin_popcount((unsigned)to >> 4) != 1)
            continue;
        int id = random_below(&digest->seed, count + 1);
        note(digest, topoidx_translate(t, from, id, to));
        topoidx_set_clear(digest->scratch);
        topoidx_set_add_range(digest->scratch, id / 2, id);
        note_set(digest, topoidx_translate_set(t, from, digest->scratch, to, digest->scratch,
                                               (unsigned)random_below(&digest->seed, 4)));
    }
}

static void note_localities(struct digest *digest, const topoidx_t *t,
                            const topoidx_set_t *const *sets)
{
    uint16_t cells[SET_COUNT * SET_COUNT] = {0};
    int colors[SET_COUNT];
    char string[4096];
    note(digest, topoidx_locality_matrix(t, sets, SET_COUNT, cells));
    for (int i = 0; i < SET_COUNT * SET_COUNT; i++)
        note(digest, cells[i] + topoidx_locality(t, sets[i / SET_COUNT], sets[i % SET_COUNT]));
    for (topoidx_level_t level = TOPOIDX_PU; level <= TOPOIDX_BOARD; level++)
        note(digest, topoidx_split(t, level, sets, SET_COUNT, colors));
    for (int i = 0; i < SET_COUNT; i++) {
        note_text(digest, topoidx_locality_string(t, sets[i], string, sizeof string), string);
        note(digest, topoidx_is_bound(t, sets[i]));
    }
}

static void note_devices(struct digest *digest, const topoidx_t *t, const topoidx_set_t *set)
{
    int least = 0, greatest = 0;
    char name[TOPOIDX_MAX_NAME + 1];
    for (int i = 0; i < topoidx_device_count(t) && i < 64; i++) {
        note(digest, topoidx_device_kind(t, i) + topoidx_device_vendor_id(t, i) +
                         topoidx_device_device_id(t, i));
        note_text(digest, topoidx_device_address(t, i, name, sizeof name), name);
        for (int j = 0; j < topoidx_device_name_count(t, i); j++) {
            note_text(digest, topoidx_device_name(t, i, j, name, sizeof name), name);
            note(digest, topoidx_device_find(t, name));
        }
        note_set(digest, topoidx_device_cpus(t, i, digest->scratch));
        note_set(digest, topoidx_device_nodes(t, i, digest->scratch));
        note(digest, topoidx_device_locality(t, i, set));
        note(digest, topoidx_device_distance(t, i, set, &least, &greatest));
        note(digest, least + 1000 * greatest);
    }
}

uint64_t digest_format_1_answers(const topoidx_t *t)
{
    struct digest digest = {.value = 1, .seed = 1, .scratch = topoidx_set_new()};
    for (topoidx_layout_t figure = 0; figure <= TOPOIDX_LAYOUT_SOCKET_AS; figure++)
        note(&digest, topoidx_get_layout(t, figure));
    note_set(&digest, topoidx_get_allowed(t, digest.scratch));
    note_set(&digest, topoidx_get_missing(t, digest.scratch));
    for (topoidx_space_t numbering = TOPOIDX_PHYSICAL; numbering <= TOPOIDX_VISIBLE; numbering *= 2)
        for (topoidx_level_t level = TOPOIDX_PU; level <= TOPOIDX_BOARD; level++)
            if (topoidx_count(t, numbering | level) >= 0)
                note_translations(&digest, t, numbering | level);

    topoidx_set_t *sets[SET_COUNT];
    int count = topoidx_count(t, TOPOIDX_LOGICAL);
    topoidx_get_online(t, digest.scratch);
    for (int i = 0; i < SET_COUNT; i++) {
        sets[i] = topoidx_set_new();
        for (int draws = i / 2; draws > 0; draws--)
            topoidx_set_add(sets[i],
                            topoidx_translate(t, TOPOIDX_LOGICAL, random_below(&digest.seed, count),
                                              TOPOIDX_PHYSICAL));
        topoidx_set_intersect(sets[i], digest.scratch);
    }
    note_localities(&digest, t, (const topoidx_set_t *const *)sets);
    note_devices(&digest, t, sets[3]);
    for (int i = 0; i < SET_COUNT; i++)
        topoidx_set_free(sets[i]);
    topoidx_set_free(digest.scratch);
    return digest.value;
}

static void note_nodes_and_kinds(struct digest *digest, const topoidx_t *t)
{
    int nodes = topoidx_count(t, TOPOIDX_LOGICAL | TOPOIDX_NUMA), physical[MOST_NOTED];
    for (int i = 0; i < nodes && i < MOST_NOTED; i++) {
        uint64_t bytes = 0;
        physical[i] = topoidx_translate(t, TOPOIDX_LOGICAL | TOPOIDX_NUMA, i,
                                        TOPOIDX_PHYSICAL | TOPOIDX_NUMA);
        note(digest, topoidx_numa_memory(t, physical[i], &bytes));
        note(digest, (int)(bytes % INT32_MAX));
        for (int j = 0; j <= i; j++) {
            note(digest, topoidx_numa_distance(t, physical[i], physical[j]));
            note(digest, topoidx_numa_distance(t, physical[j], physical[i]));
        }
    }
    note_set(digest, topoidx_get_allowed_nodes(t, digest->scratch));
    note(digest, topoidx_cpu_kind_count(t));
    for (int kind = 0; kind <= topoidx_cpu_kind_count(t) && kind < MOST_NOTED; kind++)
        note_set(digest, topoidx_cpu_kind_cpus(t, kind, digest->scratch));
}

static void note_order(struct digest *digest, int count, const int *order, const int *ranks)
{
    note(digest, count);
    for (int i = 0; i < count; i++)
        note(digest, order[i] + MOST_NOTED * ranks[i]);
}

static void note_links_and_gpus(struct digest *digest, const topoidx_t *t)
{
    int count = topoidx_device_count(t), order[MOST_NOTED], ranks[MOST_NOTED];
    for (int i = 0; i < count && i < MOST_NOTED; i++) {
        note(digest, topoidx_device_is_fabric(t, i));
        note(digest, topoidx_device_link_speed(t, i));
        note_set(digest, topoidx_device_gpus(t, i, digest->scratch));
        for (int j = 0; j < i; j++)
            note(digest, topoidx_device_path(t, i, j));
        note_order(digest,
                   topoidx_devices_near_device(t, TOPOIDX_ANY_DEVICE, i, order, ranks, MOST_NOTED),
                   order, ranks);
    }
    note(digest, topoidx_gpu_count(t));
    for (int index = 0; index <= topoidx_gpu_count(t) && index < MOST_NOTED; index++)
        note(digest, topoidx_gpu_device(t, index));
}

static void note_nearest(struct digest *digest, const topoidx_t *t, const topoidx_set_t *set)
{
    int order[MOST_NOTED], ranks[MOST_NOTED];
    for (unsigned kinds = 1; kinds <= (TOPOIDX_ANY_DEVICE | TOPOIDX_FABRIC); kinds++) {
        note_order(digest, topoidx_nearest_devices(t, kinds, set, order, ranks, MOST_NOTED), order,
                   ranks);
        note(digest, topoidx_nearest_device(t, kinds, set, kinds / 2));
    }
}

static void note_placement(struct digest *digest, const topoidx_t *t, const topoidx_set_t *near)
{
    topoidx_set_t *sets[SET_COUNT];
    for (int i = 0; i < SET_COUNT; i++)
        sets[i] = topoidx_set_new();
    for (size_t ranks = 1; ranks <= SET_COUNT; ranks += 2) {
        int result = topoidx_distribute(t, nullptr, sets, ranks, 0);
        for (size_t i = 0; i < ranks; i++)
            note_set(digest, result < 0 ? result : topoidx_set_copy(digest->scratch, sets[i]));
        note_set(digest, topoidx_pick(t, nullptr, (int)ranks, near, digest->scratch,
                                      ranks & 2 ? TOPOIDX_WHOLE : 0));
        note_set(digest, topoidx_pick(t, sets[0], 1, nullptr, digest->scratch, TOPOIDX_WHOLE));
        note(digest, topoidx_distribute(t, sets[0], sets + 1, 2, 0));
    }
    for (int i = 0; i < SET_COUNT; i++)
        topoidx_set_free(sets[i]);
}

uint64_t digest_answers(const topoidx_t *t)
{
    struct digest digest = {digest_format_1_answers(t), .seed = 1, .scratch = topoidx_set_new()};
    topoidx_set_t *last = topoidx_set_new();
    topoidx_set_add(last,
                    topoidx_translate(t, TOPOIDX_LOGICAL, topoidx_count(t, TOPOIDX_LOGICAL) - 1,
                                      TOPOIDX_PHYSICAL));
    note_nodes_and_kinds(&digest, t);
    note_links_and_gpus(&digest, t);
    const topoidx_set_t *positions[] = {last, nullptr};
    for (int i = 0; i < 2; i++) {
        note_nearest(&digest, t, positions[i]);
        note_placement(&digest, t, positions[i]);
    }
    topoidx_set_free(last);
    topoidx_set_free(digest.scratch);
    return digest.value;
}
