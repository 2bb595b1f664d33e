#include <inttypes.h>
#include <stdio.h>

#include "command.h"
#include "io/messages.h"
#include "io/sets.h"
#include "io/table.h"

static constexpr topoidx_space_t LOGICAL_NODES = TOPOIDX_LOGICAL | TOPOIDX_NUMA;
static constexpr topoidx_space_t PHYSICAL_NODES = TOPOIDX_PHYSICAL | TOPOIDX_NUMA;

/* Linux allows no more, and every row has a distance to each. */
static constexpr int MOST_NODES = 1024;

struct nodes {
    const topoidx_t *t;
    int count;
    int *physical;                /* by logical id */
    const topoidx_set_t *allowed; /* NULL if unknown */
    bool noted_memory, noted_distance;
};

/* What is unknown is null, and the reason is given once. */
static bool is_known(int result, bool *noted)
{
    if (result < 0 && !*noted)
        note("%s", topoidx_last_error());
    *noted |= result < 0;
    return result >= 0;
}

static json_t *describe(struct nodes *nodes, int logical, topoidx_format_t format)
{
    const topoidx_t *t = nodes->t;
    int physical = nodes->physical[logical];
    json_t *row = must_have(json_object()), *distances = must_have(json_array());
    put(row, "physical", json_of_id(physical));
    put(row, "logical", json_integer(logical));

    AUTO_SET set = new_set();
    must(topoidx_set_add(set, logical));
    must(topoidx_translate_set(t, LOGICAL_NODES, set, TOPOIDX_PHYSICAL, set, TOPOIDX_SKIP_MISSING));
    put(row, "cpus", json_of(set, format));

    uint64_t bytes = 0;
    bool has_size = is_known(topoidx_numa_memory(t, physical, &bytes), &nodes->noted_memory);
    put(row, "memory", has_size && bytes <= INT64_MAX ? json_integer((int64_t)bytes) : json_null());
    put(row, "allowed",
        nodes->allowed ? json_boolean(topoidx_set_contains(nodes->allowed, physical))
                       : json_null());
    for (int to = 0; to < nodes->count; to++) {
        int distance = topoidx_numa_distance(t, physical, nodes->physical[to]);
        is_known(distance, &nodes->noted_distance);
        append(distances, json_of_id(distance));
    }
    put(row, "distances", distances);
    return row;
}

/* For people, memory is in MiB and the distances make a grid. */
static void make_readable(json_t *row)
{
    json_t *memory = json_object_get(row, "memory"), *distances = json_object_get(row, "distances");
    if (json_is_integer(memory))
        put(row, "memory",
            json_sprintf("%" PRId64 "MiB", (int64_t)json_integer_value(memory) >> 20));
    char text[MOST_NODES * sizeof " 65535"] = "", *at = text;
    size_t index;
    json_t *value;
    json_array_foreach (distances, index, value) {
        int distance = (uint16_t)json_integer_value(value);
        at += json_is_null(value) ? sprintf(at, "  -") : sprintf(at, " %2d", distance);
    }
    put(row, "distances", json_string(text + 1));
}

static int run(const topoidx_t *t, const struct arguments *arguments)
{
    int physical[MOST_NODES];
    AUTO_SET allowed = new_set();
    struct nodes nodes = {.t = t, .count = must(topoidx_count(t, LOGICAL_NODES)), physical};
    if (nodes.count > MOST_NODES)
        die("%d NUMA nodes are past this command's limit of %d", nodes.count, MOST_NODES);
    if (is_known(topoidx_get_allowed_nodes(t, allowed), &(bool){false}))
        nodes.allowed = allowed;
    for (int node = 0; node < nodes.count; node++)
        physical[node] = topoidx_translate(t, LOGICAL_NODES, node, PHYSICAL_NODES);

    AUTO_JSON rows = must_have(json_array());
    for (int node = 0; node < nodes.count; node++) {
        json_t *row = describe(&nodes, node, arguments->out);
        append(rows, row);
        if (!arguments->json)
            make_readable(row);
    }
    if (arguments->json)
        print_json(json_incref(rows));
    else
        print_table(rows);
    return 0;
}

const struct command numa_command = {
    .name = "numa",
    .usage = "",
    .summary = "each NUMA node's CPUs, memory and distances",
    .group = GROUP_MACHINE,
    .takes = TAKES_OUT,
    .run = run,
};
