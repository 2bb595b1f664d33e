#include <stdcountof.h>
#include <stdio.h>

#include "command.h"
#include "io/columns.h"
#include "io/layout.h"
#include "io/messages.h"
#include "io/sets.h"
#include "io/table.h"

static const struct {
    const char *key, *heading;
    topoidx_space_t space;
} ids[] = {
    {"physical", "physical", TOPOIDX_PHYSICAL},
    {"logical", "logical", TOPOIDX_LOGICAL},
    {"abstract", "abstract", TOPOIDX_ABSTRACT},
    {"visible", "visible", TOPOIDX_VISIBLE},
    {"core", "core", TOPOIDX_LOGICAL | TOPOIDX_CORE},
    {"abstract_core", "abstract_core", TOPOIDX_ABSTRACT | TOPOIDX_CORE},
    {"l3", "l3", TOPOIDX_LOGICAL | TOPOIDX_L3},
    {"socket", "socket", TOPOIDX_LOGICAL | TOPOIDX_SOCKET},
    {"node", "numa", TOPOIDX_LOGICAL | TOPOIDX_NUMA},
    {"physical_node", "physical_numa", TOPOIDX_PHYSICAL | TOPOIDX_NUMA},
};

static const struct {
    const char *key;
    topoidx_level_t level;
} counts[] = {
    {"sockets", TOPOIDX_SOCKET}, {"numa_nodes", TOPOIDX_NUMA}, {"l3_caches", TOPOIDX_L3},
    {"cores", TOPOIDX_CORE},     {"cpus", TOPOIDX_PU},
};

static const char *const origins[] = {
    [TOPOIDX_FROM_DISCOVERY] = "discovery", [TOPOIDX_FROM_NODE_SNAPSHOT] = "node-snapshot",
    [TOPOIDX_FROM_SNAPSHOT] = "snapshot",   [TOPOIDX_FROM_XML] = "xml",
    [TOPOIDX_FROM_SYNTHETIC] = "synthetic", [TOPOIDX_FROM_LSCPU] = "lscpu",
    [TOPOIDX_FROM_HWLOC] = "hwloc",
};

struct pus {
    const topoidx_t *t;
    const topoidx_set_t *online, *allowed;
    int kind_count;
    topoidx_set_t **kinds;
};

static void put_source(json_t *summary, const topoidx_t *t, bool json)
{
    put(summary, "source", json_string(origins[must(topoidx_get_origin(t))]));
    size_t size = (size_t)must(topoidx_why_discovered(t, nullptr, 0)) + 1;
    AUTO_FREE char *why = must_have(malloc(size));
    must(topoidx_why_discovered(t, why, size));
    mask_unprintable(why);
    if (*why || json)
        put(summary, "snapshot_passed_over", *why ? json_string(why) : json_null());
}

static json_t *summarise(const struct pus *pus, const struct arguments *arguments)
{
    const topoidx_t *t = pus->t;
    json_t *summary = must_have(json_object());
    put_source(summary, t, arguments->json);
    for (size_t i = 0; i < countof(counts); i++)
        put(summary, counts[i].key,
            json_of_id(topoidx_count(t, TOPOIDX_LOGICAL | counts[i].level)));
    const char *layout = layout_line(t);
    put(summary, "layout", *layout ? json_string(layout) : json_null());
    put(summary, "online", json_of(pus->online, arguments->out));
    put(summary, "allowed", json_of(pus->allowed, arguments->out));
    AUTO_SET missing = new_set();
    must(topoidx_get_missing(t, missing));
    put(summary, "missing", json_of(missing, arguments->out));
    return summary;
}

/* A source that does not tell kinds has none here. */
static void read_kinds(struct pus *pus)
{
    int count = topoidx_cpu_kind_count(pus->t);
    pus->kind_count = count < 0 ? 0 : count;
    pus->kinds = must_have(calloc((size_t)pus->kind_count + 1, sizeof(topoidx_set_t *)));
    for (int kind = 0; kind < pus->kind_count; kind++)
        must(topoidx_cpu_kind_cpus(pus->t, kind, pus->kinds[kind] = new_set()));
}

static int kind_of(const struct pus *pus, int pu)
{
    int kind = pus->kind_count - 1;
    while (kind >= 0 && !topoidx_set_contains(pus->kinds[kind], pu))
        kind--;
    return kind;
}

static int id_of(const struct pus *pus, int pu, topoidx_space_t space)
{
    return topoidx_translate(pus->t, TOPOIDX_PHYSICAL, pu, space);
}

static json_t *list_pus(const struct pus *pus)
{
    json_t *rows = must_have(json_array());
    for (int pu = -1; (pu = topoidx_set_next(pus->online, pu)) >= 0;) {
        json_t *row = must_have(json_object());
        for (size_t i = 0; i < countof(ids); i++)
            put(row, ids[i].key, json_of_id(id_of(pus, pu, ids[i].space)));
        put(row, "kind", json_of_id(kind_of(pus, pu)));
        put(row, "allowed", json_boolean(topoidx_set_contains(pus->allowed, pu)));
        append(rows, row);
    }
    return rows;
}

/* Made from the JSON, as other tables are, it would take longer than all the rest. */
static void print_pus(const struct pus *pus)
{
    bool has_kinds = pus->kind_count > 1;
    struct columns *columns = begin_columns(countof(ids) + has_kinds + 1);
    for (size_t i = 0; i < countof(ids); i++)
        add_heading(columns, ids[i].heading);
    if (has_kinds)
        add_heading(columns, "kind");
    add_heading(columns, "allowed");
    for (int pu = -1; (pu = topoidx_set_next(pus->online, pu)) >= 0;) {
        for (size_t i = 0; i < countof(ids); i++)
            add_number(columns, id_of(pus, pu, ids[i].space));
        if (has_kinds)
            add_number(columns, kind_of(pus, pu));
        add_text(columns, topoidx_set_contains(pus->allowed, pu) ? "yes" : "no");
    }
    end_columns(columns);
    puts("\nCPU sets above are physical (P#). CORE, L3, SOCKET and NUMA are logical (L#).");
    if (has_kinds)
        puts("KIND counts from the slowest CPUs.");
}

static int run(const topoidx_t *t, const struct arguments *arguments)
{
    AUTO_SET online = new_set();
    AUTO_SET allowed = new_set();
    must(topoidx_get_online(t, online));
    must(topoidx_get_allowed(t, allowed));
    struct pus pus = {.t = t, .online = online, .allowed = allowed};
    read_kinds(&pus);
    AUTO_JSON summary = summarise(&pus, arguments);
    if (arguments->json) {
        put(summary, "pus", list_pus(&pus));
        print_json(json_incref(summary));
    } else {
        print_labelled(summary);
        putchar('\n');
        print_pus(&pus);
    }
    for (int kind = 0; kind < pus.kind_count; kind++)
        topoidx_set_free(pus.kinds[kind]);
    free(pus.kinds);
    return 0;
}

const struct command show_command = {
    .name = "show",
    .usage = "",
    .summary = "each CPU in every numbering (the default)",
    .group = GROUP_MACHINE,
    .takes = TAKES_OUT,
    .run = run,
};
