#include "placement.h"

void list_cores(const topoidx_t *t, const topoidx_set_t *cpus, struct core_list *cores)
{
    cores->count = 0;
    int ids[MOST_CORES], threads[MOST_CORES] = {};
    for (int id = 0; id < topoidx_count(t, L); id++) {
        int pu = topoidx_translate(t, L, id, P),
            core = topoidx_translate(t, L, id, L | TOPOIDX_CORE);
        threads[core]++;
        if (!topoidx_set_contains(cpus, pu))
            continue;
        if (!cores->count || ids[cores->count - 1] != core) {
            ids[cores->count] = core;
            cores->at[cores->count++] =
                (struct core){.socket = topoidx_translate(t, L, id, L | TOPOIDX_SOCKET),
                              .node = topoidx_translate(t, L, id, L | TOPOIDX_HOME_NUMA),
                              .l3 = topoidx_translate(t, L, id, L | TOPOIDX_L3)};
        }
        struct core *last = &cores->at[cores->count - 1];
        last->pus[last->pu_count++] = pu;
    }
    for (int i = 0; i < cores->count; i++)
        cores->at[i].is_whole = cores->at[i].pu_count == threads[ids[i]];
}

void draw_cpus(const topoidx_t *t, int most, uint64_t *seed, topoidx_set_t *cpus)
{
    /* Drawing within a window makes a large machine's few cores share domains and caches. */
    int count = topoidx_count(t, L | TOPOIDX_CORE), window = 1 + random_below(seed, count);
    window = random_below(seed, 2) ? count : window;
    int first = random_below(seed, count - window + 1);
    bool is_drawn[MOST_CORES] = {}, keeps_whole = random_below(seed, 2);
    for (int draws = 1 + random_below(seed, most); draws--;)
        is_drawn[first + random_below(seed, window)] = true;
    topoidx_set_clear(cpus);
    for (int id = 0; id < topoidx_count(t, L); id++)
        if (is_drawn[topoidx_translate(t, L, id, L | TOPOIDX_CORE)] &&
            (keeps_whole || !topoidx_set_count(cpus) || random_below(seed, 4)))
            topoidx_set_add(cpus, topoidx_translate(t, L, id, P));
}

void for_each_invented_machine(void (*check)(const topoidx_t *t, const char *name))
{
    static const char *const names[] = {
        "uneven.xml",
        "hbm.xml",
        "nested-nodes.xml",
        "node-in-the-middle.xml",
        "amd-gpus.xml",
        "interleaved-gpus.xml",
        "pack:1 l3:4 core:5 pu:1",
        "pack:2 numa:2 l3:2 core:3 pu:2",
        "pack:3 numa:2 core:3 pu:4",
        "pack:2 l3:1 numa:3 core:3 pu:1",
        "numa:3 pack:2 l3:2 core:2 pu:1",
        "pack:2 core:3 pu:2(indexes=0,70,5000,3,64,65535,9,4096,1,2,4095,63)",
    };
    for (size_t i = 0; i < countof(names); i++)
        check(open_machine(names[i], nullptr), names[i]);
}

static void (*recorded_check)(const topoidx_t *t, const char *name);

static void open_recorded(const char *path)
{
    topoidx_options_t *options = new_options();
    topoidx_t *t = nullptr;
    assert_ok(topoidx_options_set_partial(options, true));
    assert_ok(topoidx_open_file(&t, path, options));
    recorded_check(keep(t), path);
}

void for_each_recorded_machine(void (*check)(const topoidx_t *t, const char *name))
{
    recorded_check = check;
    for_each_recorded(open_recorded);
}
