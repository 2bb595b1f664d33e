#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "commands/commands.h"
#include "gres/cores.h"
#include "gres/gpus.h"
#include "io/messages.h"
#include "io/sets.h"
#include "io/table.h"

/* Slurm wants the lines in the order of their files. Unknown files keep the GPUs' order. */
static int by_file(const void *left, const void *right)
{
    const struct gpu *a = left, *b = right;
    if (!*a->file != !*b->file)
        return *a->file ? -1 : 1;
    return *a->file ? strverscmp(a->file, b->file) : (int)a->position - (int)b->position;
}

static json_t *describe(const topoidx_t *t, const struct gpu *gpu)
{
    const char *option =
        topoidx_set_equals(gpu->near, gpu->cores) ? nullptr : option_that_keeps(t, gpu->pus);
    bool even = topoidx_get_layout(t, TOPOIDX_LAYOUT_EVEN);
    json_t *row = must_have(
        json_pack("{ssss?}", "gpu", gpu->label, "file", *gpu->file ? gpu->file : nullptr));
    put(row, "cores", even ? json_of(gpu->cores, TOPOIDX_LIST) : json_null());
    put(row, "near_cores", json_of(gpu->near, TOPOIDX_LIST));
    put(row, "narrower_with", even && option ? json_string(option) : json_null());
    return row;
}

static void print_line(const char *node, json_t *row)
{
    const char *file = json_string_value(json_object_get(row, "file"));
    const char *cores = json_string_value(json_object_get(row, "cores"));
    const char *near = json_string_value(json_object_get(row, "near_cores"));
    const char *option = json_string_value(json_object_get(row, "narrower_with"));
    printf("%sName=gpu File=%s", node, file ? file : "FIXME");
    if (cores)
        printf(" Cores=%s", cores);
    printf("  # %s", json_string_value(json_object_get(row, "gpu")));
    if (*near && (!cores || strcmp(cores, near) != 0))
        printf(", nearest to cores %s", near);
    if (option)
        printf("; to keep just those, use %s", option);
    putchar('\n');
}

static void print_lines(const char *node_name, json_t *rows)
{
    char *node = node_name ? printable("NodeName=%s ", node_name) : printable("%s", "");
    /* Where detection finds other cores than a line has, Slurm drops the GPU. */
    printf("%sAutoDetect=off\n", node);
    size_t index;
    json_t *row;
    json_array_foreach (rows, index, row)
        print_line(node, row);
    free(node);
}

static void explain_gaps(const topoidx_t *t, const struct gpus *gpus)
{
    bool of_nvidia = false, of_others = false;
    for (size_t i = 0; i < gpus->count; i++)
        if (!*gpus->list[i].file)
            *(gpus->list[i].is_nvidia ? &of_nvidia : &of_others) = true;
    if (of_nvidia)
        note("replace FIXME with /dev/nvidiaN, where N is 'Device Minor' in "
             "/proc/driver/nvidia/gpus/ADDRESS/information on the node; it is not always the index "
             "that nvidia-smi shows, and 'nvidia-smi --query-gpu=index,pci.bus_id --format=csv' "
             "gives the addresses");
    if (of_others)
        note("replace FIXME with /dev/dri/renderDN, as 'ls /sys/bus/pci/devices/ADDRESS/drm' names "
             "it on the node");
    if (!topoidx_get_layout(t, TOPOIDX_LAYOUT_EVEN))
        note("Cores= is left out: the machine is uneven, so Slurm's cores are not its real ones "
             "(see 'topoidx layout')");
    note_holes(t);
}

int run_gres(const topoidx_t *t, const struct arguments *arguments)
{
    static const char in_names[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-[],";
    if (arguments->node &&
        (!*arguments->node || arguments->node[strspn(arguments->node, in_names)]))
        die_of_usage("--node: \"%s\" is not a node name or a range of them", arguments->node);
    struct gpus gpus;
    find_gpus(t, arguments->nvidia_smi, &gpus);
    if (!gpus.count && topoidx_device_count(t) < 0)
        die("the snapshot was saved without devices: save it again, or give --nvidia-smi FILE");
    if (gpus.count)
        qsort(gpus.list, gpus.count, sizeof *gpus.list, by_file);
    json_t *rows = must_have(json_array());
    for (size_t i = 0; i < gpus.count; i++)
        append(rows, describe(t, &gpus.list[i]));
    if (arguments->json)
        print_json(json_incref(rows));
    else if (gpus.count)
        print_lines(arguments->node, rows);
    if (gpus.count)
        explain_gaps(t, &gpus);
    else
        note("no GPU is in this source, so there is nothing to write; if it should have some, give "
             "--nvidia-smi FILE");
    json_decref(rows);
    free_gpus(&gpus);
    return 0;
}
