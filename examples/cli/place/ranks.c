/* Giving each rank a fixed number of cores. */
#include "place/ranks.h"

#include <stdcountof.h>

#include "io/messages.h"
#include "io/sets.h"

static constexpr topoidx_space_t CORES = TOPOIDX_LOGICAL | TOPOIDX_CORE;

topoidx_set_t **new_sets(size_t count)
{
    topoidx_set_t **sets = must_have(calloc(count, sizeof(topoidx_set_t *)));
    for (size_t i = 0; i < count; i++)
        sets[i] = new_set();
    return sets;
}

void free_sets(topoidx_set_t **sets, size_t count)
{
    for (size_t i = 0; i < count; i++)
        topoidx_set_free(sets[i]);
    free(sets);
}

int count_cores(const topoidx_t *t, const topoidx_set_t *pus)
{
    AUTO_SET cores = new_set();
    must(topoidx_translate_set(t, TOPOIDX_PHYSICAL, pus, CORES, cores, 0));
    return topoidx_set_count(cores);
}

/* `key` is of the part of the machine that a rank should not leave. */
struct core {
    int id, socket, node;
    int64_t key;
};

static int by_key(const void *left, const void *right)
{
    const struct core *a = left, *b = right;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key) : a->id - b->id;
}

static int end_of_part(const struct core *cores, int count, int first)
{
    int end = first;
    while (end < count && cores[end].key == cores[first].key)
        end++;
    return end;
}

/* Sorts the cores into the narrowest parts that hold all ranks, and returns how many they hold. */
static int64_t sort_into_parts(const struct job *job, struct core *cores, int count)
{
    static const struct {
        bool by_socket, by_node;
    } parts[] = {{true, true}, {false, true}, {true, false}, {false, false}};
    int64_t room = 0;
    for (size_t i = 0; i < countof(parts) && room < (int64_t)job->rank_count; i++) {
        for (struct core *core = cores; core < cores + count; core++)
            core->key = (int64_t)parts[i].by_socket * core->socket << 32 |
                        (uint32_t)(parts[i].by_node * core->node);
        qsort(cores, (size_t)count, sizeof *cores, by_key);
        room = 0;
        for (int first = 0, end; first < count; first = end) {
            end = end_of_part(cores, count, first);
            room += (end - first) / job->cores;
        }
    }
    return room;
}

/* Each rank picks from its own run of a part's cores, so that spare ones lie between the ranks. */
static void place_in_part(const struct job *job, const struct core *cores, int count,
                          topoidx_set_t *const *sets, int ranks)
{
    for (int rank = 0; rank < ranks; rank++) {
        topoidx_set_t *set = sets[rank];
        topoidx_set_clear(set);
        for (int at = rank * count / ranks; at < (rank + 1) * count / ranks; at++)
            must(topoidx_set_add(set, cores[at].id));
        bool has_spare = topoidx_set_count(set) > job->cores;
        must(topoidx_translate_set(job->t, CORES, set, TOPOIDX_PHYSICAL, set, 0));
        must(topoidx_set_intersect(set, job->cpus));
        if (has_spare)
            must(topoidx_pick(job->t, set, job->cores, nullptr, set, 0));
    }
}

void place_by_cores(const struct job *job)
{
    if (!job->cores) {
        must(topoidx_distribute(job->t, job->cpus, job->sets, job->rank_count, 0));
        return;
    }
    AUTO_SET ids = new_set();
    must(topoidx_translate_set(job->t, TOPOIDX_PHYSICAL, job->cpus, CORES, ids, 0));
    int count = topoidx_set_count(ids);
    AUTO_FREE struct core *cores = must_have(calloc((size_t)count, sizeof *cores));
    for (int at = 0, id = -1; (id = topoidx_set_next(ids, id)) >= 0; at++)
        cores[at] = (struct core){
            .id = id,
            .socket = must(topoidx_translate(job->t, CORES, id, TOPOIDX_LOGICAL | TOPOIDX_SOCKET)),
            .node = topoidx_translate(job->t, CORES, id, TOPOIDX_LOGICAL | TOPOIDX_HOME_NUMA)};

    /* Parts get ranks in proportion to their room. */
    int64_t room = sort_into_parts(job, cores, count), passed = 0, placed = 0;
    for (int first = 0, end; passed < room; first = end) {
        end = end_of_part(cores, count, first);
        passed += (end - first) / job->cores;
        int64_t due = (passed * (int64_t)job->rank_count + room - 1) / room;
        place_in_part(job, cores + first, end - first, job->sets + placed, (int)(due - placed));
        placed = due;
    }
}
