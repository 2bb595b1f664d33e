#include "io/device_row.h"

#include "io/messages.h"
#include "io/sets.h"
#include "io/table.h"

static const char *name_of_kind(int kind)
{
    return kind == TOPOIDX_GPU ? "gpu" : kind == TOPOIDX_NIC ? "nic" : "accelerator";
}

json_t *describe_device(const topoidx_t *t, int device, topoidx_format_t format, json_t *row)
{
    char text[TOPOIDX_MAX_NAME + 1];
    must(topoidx_device_address(t, device, text, sizeof text));
    put(must_have(row), "address", json_string(text));
    put(row, "kind", json_string(name_of_kind(topoidx_device_kind(t, device))));
    put(row, "id",
        json_sprintf("%04x:%04x", topoidx_device_vendor_id(t, device),
                     topoidx_device_device_id(t, device)));

    AUTO_SET set = new_set();
    must(topoidx_device_nodes(t, device, set));
    put(row, "physical_nodes", json_of(set, format));
    must(topoidx_device_cpus(t, device, set));
    put(row, "physical_cpus", json_of(set, format));
    put(row, "abstract_cores", json_of_touched(t, set, TOPOIDX_ABSTRACT | TOPOIDX_CORE, format));

    int indexes = topoidx_device_gpus(t, device, set), fabric = topoidx_device_is_fabric(t, device);
    if (indexes == TOPOIDX_ENOMEM)
        must(indexes);
    put(row, "gpu_indexes", indexes < 0 ? json_null() : json_of(set, TOPOIDX_LIST));
    put(row, "fabric", fabric < 0 ? json_null() : json_boolean(fabric));
    put(row, "link_speed", json_of_id(topoidx_device_link_speed(t, device)));

    json_t *names = must_have(json_array());
    for (int i = 0; i < topoidx_device_name_count(t, device); i++) {
        must(topoidx_device_name(t, device, i, text, sizeof text));
        append(names, json_string(text));
    }
    put(row, "names", names);
    return row;
}

void note_unknown_gpus(const topoidx_t *t)
{
    int result = topoidx_gpu_count(t);
    for (int index = 0, count = result; result >= 0 && index < count; index++)
        result = topoidx_gpu_device(t, index);
    if (result < 0)
        note("%s", topoidx_last_error());
}
