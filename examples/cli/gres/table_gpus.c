/* Holding nvidia-smi's table against the machine. */
#include <string.h>

#include "gres/cores.h"
#include "gres/gpus.h"
#include "io/cleanup.h"
#include "io/messages.h"
#include "io/sets.h"

#define MISFIT "the table does not fit this machine: "

static constexpr topoidx_space_t HOME_NODES = TOPOIDX_PHYSICAL | TOPOIDX_HOME_NUMA;

static bool read_cell(const char *cell, topoidx_set_t *set)
{
    return topoidx_set_parse(set, cell ? cell : "", TOPOIDX_LIST) >= 0;
}

/* The node is the better witness, since the CPUs may be only a few of the node's. */
static bool locate(const topoidx_t *t, const struct smi_reading *reading, const char *label,
                   topoidx_set_t *pus, struct gpus *gpus)
{
    AUTO_SET cpus = new_set();
    AUTO_SET nodes = new_set();
    if (!reading->cpus && !reading->nodes)
        return REFUSE(gpus,
                      "%s has neither CPUs nor a NUMA node in the table: run nvidia-smi outside a "
                      "job",
                      label);
    if (!read_cell(reading->cpus, cpus) || !read_cell(reading->nodes, nodes) ||
        topoidx_locality(t, cpus, nullptr) < 0)
        return REFUSE(gpus, MISFIT "%s: %s", label, topoidx_last_error());
    if (reading->nodes) {
        /* Later nodes of a list are the GPU's own memory, which the source may lack. */
        if (topoidx_translate(t, HOME_NODES, topoidx_set_next(nodes, -1),
                              TOPOIDX_LOGICAL | TOPOIDX_HOME_NUMA) < 0)
            return REFUSE(gpus, MISFIT "%s: %s", label, topoidx_last_error());
        must(topoidx_translate_set(t, HOME_NODES, nodes, TOPOIDX_PHYSICAL, pus,
                                   TOPOIDX_SKIP_MISSING));
        return (topoidx_set_count(pus) && topoidx_set_is_subset(cpus, pus)) ||
               REFUSE(gpus, MISFIT "%s has CPUs %s on node %s, but here that node has CPUs \"%s\"",
                      label, reading->cpus ? reading->cpus : "", reading->nodes,
                      text_of(pus, TOPOIDX_LIST));
    }
    int socket_count = widen(t, TOPOIDX_PHYSICAL, cpus, TOPOIDX_LOGICAL | TOPOIDX_SOCKET, pus);
    int node_count = widen(t, TOPOIDX_PHYSICAL, cpus, HOME_NODES, nodes);
    if (node_count)
        must(topoidx_set_intersect(pus, nodes));
    return socket_count <= 1 || node_count <= 1 || topoidx_set_equals(cpus, pus) ||
           REFUSE(gpus, MISFIT "%s has CPUs %s, which here are parts of several sockets", label,
                  reading->cpus);
}

static int count_nodes_with_cpus(const topoidx_t *t, const char *cell)
{
    AUTO_SET nodes = new_set();
    if (!read_cell(cell, nodes))
        return -1;
    must(
        topoidx_translate_set(t, HOME_NODES, nodes, TOPOIDX_PHYSICAL, nodes, TOPOIDX_SKIP_MISSING));
    return widen(t, TOPOIDX_PHYSICAL, nodes, HOME_NODES, nodes);
}

/*
 * Whether the columns can hold what a reading puts in them. A GPU's own node has no CPUs. Its CPUs
 * are blank only in a job on another node, so it then has one node that has CPUs, and others only
 * if it has memory nodes.
 */
static bool is_plausible(const topoidx_t *t, const struct smi_reading *reading)
{
    if (count_nodes_with_cpus(t, reading->own_node))
        return false;
    if (reading->cpus || !reading->nodes)
        return true;
    return count_nodes_with_cpus(t, reading->nodes) <= 1 &&
           (reading->own_node || !strpbrk(reading->nodes, ",-"));
}

/* Returns the reading that was taken, or NULL. All that fit the machine must agree. */
static const struct smi_reading *locate_row(const topoidx_t *t, const struct smi_row *row,
                                            struct gpu *gpu, struct gpus *gpus)
{
    const struct smi_reading *taken = nullptr;
    bool in_doubt = false;
    AUTO_SET pus = new_set();
    *gpus->error = '\0';
    for (const struct smi_reading *reading = row->readings; reading < row->readings + row->count;
         reading++) {
        if (!row->is_complete && !is_plausible(t, reading))
            continue;
        if (!locate(t, reading, gpu->label, pus, gpus))
            continue;
        in_doubt |= taken && !topoidx_set_equals(pus, gpu->pus);
        must(topoidx_set_copy(gpu->pus, pus));
        taken = reading;
    }
    if (in_doubt || (!taken && !*gpus->error))
        snprintf(gpus->error, ERROR_SIZE,
                 "%s's row lacks a cell, and nothing tells which: paste the table with its tabs, "
                 "from outside a job",
                 gpu->label);
    return in_doubt ? nullptr : taken;
}

/* Cutting and clipping treat equal lists alike, so unequal ones cannot mean the same CPUs. */
static bool rows_agree(const struct smi_reading *const *readings, struct gpus *gpus)
{
    for (size_t i = 0; i < gpus->count; i++) {
        for (size_t j = 0; j < i; j++) {
            const struct smi_reading *a = readings[j], *b = readings[i];
            if (a->cpus && b->cpus && !a->nodes && !b->nodes && strcmp(a->cpus, b->cpus) != 0 &&
                topoidx_set_equals(gpus->list[i].pus, gpus->list[j].pus))
                return REFUSE(gpus,
                              MISFIT "it parts CPUs %s from %s, which here are on the same nodes "
                                     "and sockets",
                              a->cpus, b->cpus);
        }
    }
    return true;
}

/* The table's rows are the indexes, so the source's own GPUs supply addresses and files. */
static bool merge_with_machine(const struct gpus *known, struct gpus *gpus)
{
    if (known->vendor != VENDOR_NVIDIA)
        return true;
    if (known->count != gpus->count)
        return REFUSE(gpus,
                      MISFIT "it has %zu GPUs and the machine has %zu; inside a job, nvidia-smi "
                             "hides the others",
                      gpus->count, known->count);
    for (size_t i = 0; i < known->count; i++) {
        const struct gpu *own = &known->list[i];
        if (!topoidx_set_intersects(gpus->list[i].pus, own->pus))
            return REFUSE(gpus, MISFIT "%s is %s here, which is near CPUs %s", gpus->list[i].label,
                          own->label, text_of(own->pus, TOPOIDX_LIST));
        memcpy(gpus->list[i].label, own->label, sizeof own->label);
        memcpy(gpus->list[i].file, own->file, sizeof own->file);
    }
    return true;
}

bool gpus_of_table(const topoidx_t *t, const struct smi_table *table, struct gpus *gpus)
{
    *gpus = (struct gpus){.vendor = VENDOR_NVIDIA, .has_indexes = true};
    [[gnu::cleanup(free_gpus)]] struct gpus known;
    if (!gpus_of_machine(t, &known))
        return REFUSE(gpus, "%s", known.error);
    const struct smi_reading *readings[MOST_TABLE_GPUS] = {};
    for (size_t i = 0; i < table->count; i++) {
        struct gpu *gpu = add_gpu(gpus);
        snprintf(gpu->label, sizeof gpu->label, "GPU%zu", i);
        if (!(readings[i] = locate_row(t, &table->rows[i], gpu, gpus)))
            return false;
        find_cores(t, gpu);
    }
    return rows_agree(readings, gpus) && merge_with_machine(&known, gpus);
}
