#include "commands/commands.h"
#include "io/messages.h"
#include "io/sets.h"
#include "io/table.h"

static const char *name_of_kind(int kind)
{
    return kind == TOPOIDX_GPU ? "gpu" : kind == TOPOIDX_NIC ? "nic" : "accelerator";
}

static json_t *describe(const topoidx_t *t, int device, topoidx_format_t format)
{
    char text[TOPOIDX_MAX_NAME + 1];
    json_t *row = must_have(json_object()), *names = must_have(json_array());
    must(topoidx_device_address(t, device, text, sizeof text));
    put(row, "address", json_string(text));
    put(row, "kind", json_string(name_of_kind(topoidx_device_kind(t, device))));
    put(row, "id",
        json_sprintf("%04x:%04x", topoidx_device_vendor_id(t, device),
                     topoidx_device_device_id(t, device)));

    topoidx_set_t *set = new_set();
    must(topoidx_device_nodes(t, device, set));
    put(row, "physical_nodes", json_of(set, format));
    must(topoidx_device_cpus(t, device, set));
    put(row, "physical_cpus", json_of(set, format));
    put(row, "abstract_cores", json_of_touched(t, set, TOPOIDX_ABSTRACT | TOPOIDX_CORE, format));
    topoidx_set_free(set);

    for (int i = 0; i < topoidx_device_name_count(t, device); i++) {
        must(topoidx_device_name(t, device, i, text, sizeof text));
        append(names, json_string(text));
    }
    put(row, "names", names);
    return row;
}

int run_devices(const topoidx_t *t, const struct arguments *arguments)
{
    json_t *rows = must_have(json_array());
    for (int device = 0; device < must(topoidx_device_count(t)); device++)
        append(rows, describe(t, device, arguments->out));
    if (arguments->json)
        print_json(json_incref(rows));
    else if (json_array_size(rows))
        print_table(rows);
    if (!json_array_size(rows))
        note("no GPU, accelerator or network card is in this source");
    else if (!topoidx_nearest_devices(t, TOPOIDX_GPU, nullptr, nullptr, nullptr, 0))
        note("no GPU is in this source");
    json_decref(rows);
    return 0;
}
