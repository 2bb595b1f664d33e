#include <stdcountof.h>
#include <stdio.h>

#include "command.h"
#include "io/device_row.h"
#include "io/messages.h"
#include "io/sets.h"
#include "io/table.h"

static constexpr int MOST_IN_MATRIX = 1024;

static const char legend[] = "\n"
                             "X     the device itself\n"
                             "PIX   one slot, or one PCI switch\n"
                             "PXB   several PCI switches\n"
                             "PHB   one host bridge\n"
                             "NODE  one NUMA node\n"
                             "SYS   across NUMA nodes\n";

struct entry {
    int device;
    char label[32];
};

static json_t *json_of_path(const topoidx_t *t, int a, int b)
{
    static const char *const names[] = {"X", "PIX", "PXB", "PHB", "NODE", "SYS"};
    static bool noted;
    int path = topoidx_device_path(t, a, b);
    if (path != TOPOIDX_ENOTFOUND)
        return json_string(names[must(path)]);
    if (!noted)
        note("%s", topoidx_last_error());
    noted = true;
    return json_null();
}

/* GPUs come first, by index, and NICs last, as in nvidia-smi. Only a real index is a label. */
static void list_entries(const topoidx_t *t, int count, struct entry *entry)
{
    AUTO_SET listed = new_set();
    for (int index = 0, indexes = topoidx_gpu_count(t); index < indexes; index++) {
        int device = topoidx_gpu_device(t, index);
        if (device < 0 || topoidx_set_contains(listed, device))
            continue;
        must(topoidx_set_add(listed, device));
        snprintf(entry->label, sizeof entry->label, "GPU%d", index);
        entry++->device = device;
    }
    for (int kind = TOPOIDX_GPU; kind <= TOPOIDX_NIC; kind *= 2) {
        for (int device = 0, number = 0; device < count; device++) {
            if (topoidx_device_kind(t, device) != kind || topoidx_set_contains(listed, device))
                continue;
            if (kind == TOPOIDX_GPU)
                must(topoidx_device_address(t, device, entry->label, sizeof entry->label));
            else
                snprintf(entry->label, sizeof entry->label, "%s%d",
                         kind == TOPOIDX_NIC ? "NIC" : "ACC", number++);
            entry++->device = device;
        }
    }
}

static void print_matrix(const topoidx_t *t, json_t *devices)
{
    static const char *const kept[] = {"address", "physical_cpus", "physical_nodes"};
    int count = (int)json_array_size(devices);
    AUTO_FREE struct entry *entries = must_have(calloc((size_t)count, sizeof *entries));
    AUTO_JSON rows = must_have(json_array());
    list_entries(t, count, entries);
    for (const struct entry *from = entries; from < entries + count; from++) {
        json_t *row = must_have(json_object());
        json_t *device = json_array_get(devices, (size_t)from->device);
        json_t *paths = json_object_get(device, "paths");
        put(row, "device", json_string(from->label));
        for (const struct entry *to = entries; to < entries + count; to++) {
            json_t *path = json_array_get(paths, (size_t)to->device);
            put(row, to->label, json_is_null(path) ? json_string("?") : json_incref(path));
        }
        for (size_t i = 0; i < countof(kept); i++)
            put(row, kept[i], json_incref(json_object_get(device, kept[i])));
        json_t *name = json_array_get(json_object_get(device, "names"), 0);
        put(row, "name", name ? json_incref(name) : json_string(""));
        append(rows, row);
    }
    print_table(rows);
    fputs(legend, stdout);
}

static int run(const topoidx_t *t, const struct arguments *arguments)
{
    int count = must(topoidx_device_count(t));
    if (arguments->matrix && count > MOST_IN_MATRIX)
        die("%d devices are past the matrix's limit of %d", count, MOST_IN_MATRIX);
    AUTO_JSON rows = must_have(json_array());
    for (int device = 0; device < count; device++) {
        json_t *row = describe_device(t, device, arguments->out, json_object());
        append(rows, row);
        if (!arguments->matrix)
            continue;
        json_t *paths = json_array();
        put(row, "paths", paths);
        for (int other = 0; other < count; other++)
            append(paths, json_of_path(t, device, other));
    }
    if (arguments->json)
        print_json(json_incref(rows));
    else if (count && arguments->matrix)
        print_matrix(t, rows);
    else if (count)
        print_table(rows);
    if (!count)
        note("no GPU, accelerator or network card is in this source");
    else if (!topoidx_nearest_devices(t, TOPOIDX_GPU, nullptr, nullptr, nullptr, 0))
        note("no GPU is in this source");
    if (count)
        note_unknown_gpus(t);
    return 0;
}

const struct command devices_command = {
    .name = "devices",
    .usage = "",
    .summary = "GPUs, accelerators and network cards",
    .group = GROUP_MACHINE,
    .takes = TAKES_OUT | TAKES_MATRIX,
    .devices = DEVICES,
    .run = run,
};
