#include "place/cores.h"

#include "place/even.h"
#include "query/objects.h"

static const uint16_t *column(const topoidx_t *t, topoidx_level_t level)
{
    return t->of_column[level]->id_of_pu;
}

static bool holds(const uint64_t *words, size_t word_count, size_t pu)
{
    return pu / WORD_BITS < word_count && has_bit(words, pu);
}

/* NULL `words` are every PU. */
static int list_cores(struct scratch *scratch, const topoidx_t *t, const uint64_t *words,
                      size_t word_count, struct cores *cores)
{
    const struct partition *logical = t->of_column[TOPOIDX_PU];
    const uint16_t *core_of = column(t, TOPOIDX_CORE), *socket_of = column(t, TOPOIDX_SOCKET),
                   *node_of = column(t, TOPOIDX_HOME_NUMA);
    struct cores found = {.word_count = word_count};
    size_t pu_count = logical->head.count, last_core = SIZE_MAX, last_key = SIZE_MAX;
    TAKE(scratch, found.pus, pu_count);
    TAKE(scratch, found.start, pu_count + 1);
    TAKE(scratch, found.stretches, pu_count);
    for (size_t id = 0; id < pu_count; id++) {
        size_t pu = logical->first_pu[id];
        if (words && !holds(words, word_count, pu))
            continue;
        if (core_of[pu] != last_core) {
            uint32_t key = (uint32_t)socket_of[pu] << 16 | node_of[pu];
            if (UNLIKELY(key != last_key))
                found.stretches[found.stretch_count++] =
                    (struct stretch){.key = key, .first = (uint16_t)found.count};
            last_key = key;
            last_core = core_of[pu];
            found.start[found.count++] = (uint16_t)found.pu_count;
        }
        found.pus[found.pu_count++] = (uint16_t)pu;
    }
    found.start[found.count] = (uint16_t)found.pu_count;
    for (size_t i = found.stretch_count, end = found.count; i--; end = found.stretches[i].first)
        found.stretches[i].end = (uint16_t)end;
    *cores = found;
    return 0;
}

static int drop_broken_cores(struct scratch *scratch, const topoidx_t *t, const uint64_t **words,
                             size_t word_count)
{
    const struct partition *logical = t->of_column[TOPOIDX_PU];
    const uint16_t *core_of = column(t, TOPOIDX_CORE);
    bool *is_broken;
    uint64_t *kept;
    TAKE_ZEROED(scratch, is_broken, t->of_column[TOPOIDX_CORE]->head.count);
    TAKE_ZEROED(scratch, kept, word_count);
    for (size_t id = 0; id < logical->head.count; id++) {
        size_t pu = logical->first_pu[id];
        if (core_of[pu] == NO_ID)
            return FAIL(TOPOIDX_EFORMAT, "the snapshot is damaged: PU P#%zu is in no core", pu);
        is_broken[core_of[pu]] |= !holds(*words, word_count, pu);
    }
    for (size_t id = 0; id < logical->head.count; id++)
        if (!is_broken[core_of[logical->first_pu[id]]])
            add_bit(kept, logical->first_pu[id]);
    *words = kept;
    return 0;
}

int tix_list_cores(struct scratch *scratch, const topoidx_t *t, const topoidx_set_t *cpus,
                   bool whole, struct cores *cores)
{
    if (cpus)
        TRY(check_pus(t, cpus));
    const uint64_t *words = cpus ? cpus->words : t->facts.allowed;
    size_t word_count = cpus ? cpus->end : t->word_count;
    if (is_whole_machine(t, cpus))
        words = nullptr;
    else if (whole)
        TRY(drop_broken_cores(scratch, t, &words, word_count));
    return list_cores(scratch, t, words, word_count, cores);
}

int tix_check_placed_pus(const topoidx_t *t, const topoidx_set_t *pus)
{
    return check_pus(t, pus);
}

size_t tix_list_l3s(const topoidx_t *t, const struct cores *cores, uint16_t *l3_of_core)
{
    const struct partition *l3s = t->of_column[TOPOIDX_L3];
    for (size_t core = 0; core < cores->count; core++) {
        uint16_t l3 = l3s->id_of_pu[cores->pus[cores->start[core]]];
        l3_of_core[core] = l3 == NO_ID ? (uint16_t)l3s->head.count : l3;
    }
    return l3s->head.count;
}

int tix_measure_stretches(struct scratch *scratch, const topoidx_t *t, const struct cores *cores,
                          const topoidx_set_t *from, int *distances)
{
    /* No table covers the PUs that have no node. They count as one more, as for devices. */
    size_t count = t->of_column[TOPOIDX_NUMA]->head.count;
    const uint16_t *node_of = column(t, TOPOIDX_HOME_NUMA);
    const struct facts *facts = &t->facts;
    bool *is_own;
    int *of_node;
    TAKE_ZEROED(scratch, is_own, count + 1);
    TAKE(scratch, of_node, count + 1);
    for (int pu = -1; (pu = topoidx_set_next(from, pu)) >= 0;)
        is_own[node_of[pu] == NO_ID ? count : node_of[pu]] = true;
    bool is_assumed = facts->distances ? is_own[count] : facts->told.distances == TOLD;
    for (size_t node = 0; node < count; node++)
        of_node[node] = is_own[node] ? LOCAL_DISTANCE
                        : is_assumed ? REMOTE_DISTANCE
                                     : UNKNOWN_DISTANCE;
    of_node[count] = is_own[count] ? LOCAL_DISTANCE : REMOTE_DISTANCE;
    for (size_t own = 0; facts->distances && own < count; own++)
        for (size_t node = 0; is_own[own] && node < count; node++)
            if (node_distance(facts, own, node) < of_node[node])
                of_node[node] = node_distance(facts, own, node);
    for (size_t i = 0; i < cores->stretch_count; i++) {
        uint16_t node = (uint16_t)cores->stretches[i].key;
        distances[i] = of_node[node == NO_ID ? count : node];
    }
    return 0;
}

int tix_prepare_sets(topoidx_set_t *const *sets, size_t count, size_t word_count)
{
    for (size_t i = 0; i < count; i++)
        TRY(set_reserve(sets[i], word_count));
    for (size_t i = 0; i < count; i++)
        topoidx_set_clear(sets[i]);
    return 0;
}
