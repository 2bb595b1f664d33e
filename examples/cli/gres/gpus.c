#include "gres/gpus.h"

#include <stdlib.h>
#include <string.h>

#include "gres/cores.h"
#include "gres/nvidia_smi.h"
#include "io/input.h"
#include "io/messages.h"
#include "io/sets.h"

#define VENDOR_NVIDIA 0x10de
#define HOME_NODES    (TOPOIDX_PHYSICAL | TOPOIDX_HOME_NUMA)
#define MISFIT        "the table does not fit this machine: "

static struct gpu *add_gpu(struct gpus *gpus)
{
    struct gpu *gpu = &gpus->list[gpus->count];
    *gpu = (struct gpu){
        .position = gpus->count++, .pus = new_set(), .near = new_set(), .cores = new_set()};
    return gpu;
}

/* NVIDIA's GPUs have a render node too, but Slurm must be given the driver's own file. */
static void find_file(const topoidx_t *t, int device, struct gpu *gpu)
{
    const char *stem = gpu->is_nvidia ? "nvidia" : "renderD";
    for (int i = 0; i < topoidx_device_name_count(t, device); i++) {
        char name[TOPOIDX_MAX_NAME + 1];
        size_t length = (size_t)must(topoidx_device_name(t, device, i, name, sizeof name));
        size_t digits =
            strncmp(name, stem, strlen(stem)) ? 0 : strspn(name + strlen(stem), "0123456789");
        if (digits && digits < 8 && length == strlen(stem) + digits)
            snprintf(gpu->file, sizeof gpu->file, "/dev/%s%.16s", gpu->is_nvidia ? "" : "dri/",
                     name);
    }
}

static void list_from_index(const topoidx_t *t, bool only_nvidia, struct gpus *gpus)
{
    int count = topoidx_device_count(t);
    *gpus = (struct gpus){must_have(calloc(count > 0 ? (size_t)count : 1, sizeof *gpus->list)), 0};
    for (int device = 0; device < count; device++) {
        bool is_nvidia = topoidx_device_vendor_id(t, device) == VENDOR_NVIDIA;
        if (topoidx_device_kind(t, device) != TOPOIDX_GPU || (only_nvidia && !is_nvidia))
            continue;
        struct gpu *gpu = add_gpu(gpus);
        gpu->is_nvidia = is_nvidia;
        must(topoidx_device_address(t, device, gpu->label, sizeof gpu->label));
        must(topoidx_device_cpus(t, device, gpu->pus));
        find_file(t, device, gpu);
    }
}

static void read_cell(const struct gpu *gpu, const char *column, const char *cell,
                      topoidx_set_t *set)
{
    if (topoidx_set_parse(set, cell ? cell : "", TOPOIDX_LIST) < 0)
        die("%s: %s: %s", gpu->label, column, topoidx_last_error());
}

/* The node is the better witness, since the CPUs may be only a few of the node's. */
static void locate(const topoidx_t *t, const struct smi_row *row, struct gpu *gpu)
{
    topoidx_set_t *cpus = new_set(), *other = new_set();
    read_cell(gpu, "CPU Affinity", row->cpus, cpus);
    read_cell(gpu, "NUMA Affinity", row->nodes, other);
    if (!topoidx_set_count(cpus) && !topoidx_set_count(other))
        die("%s has neither CPUs nor a NUMA node in the table: run nvidia-smi outside a job",
            gpu->label);
    if (topoidx_locality(t, cpus, nullptr) < 0)
        die(MISFIT "%s: %s", gpu->label, topoidx_last_error());
    if (topoidx_set_count(other)) {
        /* Later nodes of a list are the GPU's own memory, which the source may lack. */
        if (topoidx_translate(t, HOME_NODES, topoidx_set_next(other, -1),
                              TOPOIDX_LOGICAL | TOPOIDX_HOME_NUMA) < 0)
            die(MISFIT "%s: %s", gpu->label, topoidx_last_error());
        must(topoidx_translate_set(t, HOME_NODES, other, TOPOIDX_PHYSICAL, gpu->pus,
                                   TOPOIDX_SKIP_MISSING));
        if (!topoidx_set_count(gpu->pus) || !topoidx_set_is_subset(cpus, gpu->pus))
            die(MISFIT "%s has CPUs %s on node %s, but here that node has CPUs \"%s\"", gpu->label,
                row->cpus ? row->cpus : "", row->nodes, text_of(gpu->pus, TOPOIDX_LIST));
    } else {
        int sockets = widen(t, TOPOIDX_PHYSICAL, cpus, TOPOIDX_LOGICAL | TOPOIDX_SOCKET, gpu->pus);
        int nodes = widen(t, TOPOIDX_PHYSICAL, cpus, HOME_NODES, other);
        if (nodes)
            must(topoidx_set_intersect(gpu->pus, other));
        if (sockets > 1 && nodes > 1 && !topoidx_set_equals(cpus, gpu->pus))
            die(MISFIT "%s has CPUs %s, which here are parts of several sockets", gpu->label,
                row->cpus);
    }
    topoidx_set_free(cpus);
    topoidx_set_free(other);
}

/* Cutting and clipping treat equal lists alike, so unequal ones cannot mean the same CPUs. */
static void check_rows_agree(const struct smi_table *table, const struct gpus *gpus)
{
    for (size_t i = 0; i < table->count; i++) {
        for (size_t j = 0; j < i; j++) {
            const struct smi_row *a = &table->rows[j], *b = &table->rows[i];
            if (a->cpus && b->cpus && !a->nodes && !b->nodes && strcmp(a->cpus, b->cpus) != 0 &&
                topoidx_set_equals(gpus->list[i].pus, gpus->list[j].pus))
                die(MISFIT "it parts CPUs %s from %s, which here are on the same nodes and sockets",
                    a->cpus, b->cpus);
        }
    }
}

/* nvidia-smi counts in PCI order, so the source's own GPUs supply addresses and files. */
static void merge_with_index(const topoidx_t *t, struct gpus *gpus)
{
    struct gpus known;
    list_from_index(t, true, &known);
    if (known.count && known.count != gpus->count)
        die(MISFIT
            "it has %zu GPUs and the machine has %zu; inside a job, nvidia-smi hides the others",
            gpus->count, known.count);
    for (size_t i = 0; i < known.count; i++) {
        if (!topoidx_set_intersects(gpus->list[i].pus, known.list[i].pus))
            die(MISFIT "%s is %s here, which is near CPUs %s", gpus->list[i].label,
                known.list[i].label, text_of(known.list[i].pus, TOPOIDX_LIST));
        memcpy(gpus->list[i].label, known.list[i].label, sizeof known.list[i].label);
        memcpy(gpus->list[i].file, known.list[i].file, sizeof known.list[i].file);
    }
    free_gpus(&known);
}

static void list_from_table(const topoidx_t *t, const char *path, struct gpus *gpus)
{
    char *text = read_text(path);
    struct smi_table table;
    if (!parse_nvidia_smi(text, &table))
        die("%s: %s", name_of_input(path), table.error);
    *gpus = (struct gpus){must_have(calloc(table.count, sizeof *gpus->list)), 0};
    for (size_t i = 0; i < table.count; i++) {
        struct gpu *gpu = add_gpu(gpus);
        gpu->is_nvidia = true;
        snprintf(gpu->label, sizeof gpu->label, "GPU%zu", i);
        locate(t, &table.rows[i], gpu);
    }
    check_rows_agree(&table, gpus);
    merge_with_index(t, gpus);
    free(text);
}

void find_gpus(const topoidx_t *t, const char *nvidia_smi, struct gpus *gpus)
{
    if (nvidia_smi)
        list_from_table(t, nvidia_smi, gpus);
    else
        list_from_index(t, false, gpus);
    for (struct gpu *gpu = gpus->list; gpu < gpus->list + gpus->count; gpu++) {
        must(topoidx_translate_set(t, TOPOIDX_PHYSICAL, gpu->pus, ABSTRACT_CORES, gpu->near,
                                   TOPOIDX_SKIP_MISSING));
        accepted_cores(t, gpu->near, gpu->cores);
    }
}

void free_gpus(struct gpus *gpus)
{
    for (size_t i = 0; i < gpus->count; i++) {
        topoidx_set_free(gpus->list[i].pus);
        topoidx_set_free(gpus->list[i].near);
        topoidx_set_free(gpus->list[i].cores);
    }
    free(gpus->list);
}
