#include <stdio.h>
#include <string.h>

#include "command.h"
#include "gres/cores.h"
#include "io/cleanup.h"
#include "io/gres_input.h"
#include "io/layout.h"
#include "io/messages.h"
#include "io/sets.h"
#include "io/table.h"

static json_t *describe(const topoidx_t *t, const struct gpus *gpus, size_t index, const char *type)
{
    const struct gpu *gpu = &gpus->list[index];
    const char *option =
        topoidx_set_equals(gpu->near, gpu->cores) ? nullptr : option_that_keeps(t, gpu->pus);
    bool even = must(topoidx_get_layout(t, TOPOIDX_LAYOUT_EVEN));
    json_t *row = must_have(
        json_pack("{ssss?}", "gpu", gpu->label, "file", *gpu->file ? gpu->file : nullptr));
    put(row, "cores", even ? json_of(gpu->cores, TOPOIDX_LIST) : json_null());
    put(row, "near_cores", json_of(gpu->near, TOPOIDX_LIST));
    put(row, "narrower_with", even && option ? json_string(option) : json_null());
    put(row, "index", json_of_id(gpus->has_indexes ? (int)index : -1));
    put(row, "type", type ? json_string(type) : json_null());
    /* Without it Slurm sets CUDA's variable too, and ROCm applies both. */
    put(row, "flags", gpus->vendor == VENDOR_AMD ? json_string("amd_gpu_env") : json_null());
    return row;
}

static const char *field(json_t *row, const char *key)
{
    return json_string_value(json_object_get(row, key));
}

static void print_if_any(const char *before, const char *value)
{
    if (value)
        printf("%s%s", before, value);
}

static void print_node(const char *node)
{
    if (node)
        printf("NodeName=%s ", node);
}

static void print_line(const char *node, json_t *row)
{
    const char *file = field(row, "file"), *cores = field(row, "cores");
    const char *near = field(row, "near_cores");
    print_node(node);
    fputs("Name=gpu", stdout);
    print_if_any(" Type=", field(row, "type"));
    printf(" File=%s", file ? file : "FIXME");
    print_if_any(" Cores=", cores);
    print_if_any(" Flags=", field(row, "flags"));
    printf("  # %s", field(row, "gpu"));
    if (*near && (!cores || strcmp(cores, near) != 0))
        printf(", nearest to cores %s", near);
    print_if_any("; to keep just those, use ", field(row, "narrower_with"));
    putchar('\n');
}

static void print_lines(const char *node, json_t *rows)
{
    /* Where detection finds other cores than a line has, Slurm drops the GPU. */
    print_node(node);
    puts("AutoDetect=off");
    for (size_t i = 0; i < json_array_size(rows); i++)
        print_line(node, json_array_get(rows, i));
}

static void explain_gaps(const topoidx_t *t, const struct gpus *gpus)
{
    bool lacks_file = false, lacks_place = false;
    for (const struct gpu *gpu = gpus->list; gpu < gpus->list + gpus->count; gpu++) {
        lacks_file |= !*gpu->file;
        lacks_place |= !gpu->is_located;
    }
    if (lacks_file && gpus->vendor == VENDOR_NVIDIA)
        note("replace FIXME with /dev/nvidiaN, where N is 'Device Minor' in "
             "/proc/driver/nvidia/gpus/ADDRESS/information on the node; it is not always the index "
             "that nvidia-smi shows, and 'nvidia-smi --query-gpu=index,pci.bus_id --format=csv' "
             "gives the addresses");
    else if (lacks_file)
        note("replace FIXME with /dev/dri/renderDN, as 'ls /sys/bus/pci/devices/ADDRESS/drm' names "
             "it on the node; XML has those names only from 'lstopo --whole-io'");
    if (!gpus->has_indexes)
        note("this source does not tell the GPUs' indexes or partitions, and a line's position is "
             "its index: check the order on the node");
    if (lacks_place)
        note("a GPU that is near every CPU has no known place, so its Cores= gives no affinity");
    if (!topoidx_get_layout(t, TOPOIDX_LAYOUT_EVEN))
        note("Cores= is left out: the machine is uneven, so Slurm's cores are not its real ones "
             "(see 'topoidx layout')");
    note_slurm_differences(t);
}

static int run(const topoidx_t *t, const struct arguments *arguments)
{
    /* A type also goes into Gres=gpu:TYPE:N, where colons and commas have a meaning. */
    const char *type = arguments->type;
    if (type && (!*type || type[strspn(type, LETTERS DIGITS "._+-")]))
        die_of_usage("--type: \"%s\" is not a name of letters, digits and . _ + -", type);
    check_node_option(arguments);
    [[gnu::cleanup(free_gpus)]] struct gpus gpus;
    read_gpus(t, arguments, &gpus);
    if (!gpus.count && topoidx_device_count(t) < 0)
        die("this source does not hold devices: give --nvidia-smi FILE, or XML, or a snapshot that "
            "was saved with them");
    AUTO_JSON rows = must_have(json_array());
    for (size_t i = 0; i < gpus.count; i++)
        append(rows, describe(t, &gpus, i, type));
    if (arguments->json)
        print_json(json_incref(rows));
    else if (gpus.count)
        print_lines(arguments->node, rows);
    if (gpus.left_out)
        note("GPUs that get no line: %zu (integrated, excluded, without their vendor's driver, or "
             "of a second vendor); 'topoidx devices' lists them all",
             gpus.left_out);
    if (gpus.count)
        explain_gaps(t, &gpus);
    else if (!gpus.left_out)
        note("no GPU is in this source, so there is nothing to write; if it should have some, give "
             "--nvidia-smi FILE");
    return 0;
}

const struct command gres_command = {
    .name = "gres",
    .usage = "",
    .summary = "the host's lines for gres.conf",
    .group = GROUP_ADMIN,
    .takes = TAKES_NVIDIA_SMI | TAKES_NODE | TAKES_TYPE,
    .devices = DEVICES_IF_ANY,
    .run = run,
};
