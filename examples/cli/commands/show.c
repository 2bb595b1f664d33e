#include <stdcountof.h>
#include <stdio.h>

#include "commands/commands.h"
#include "io/messages.h"
#include "io/sets.h"
#include "io/table.h"

static const struct {
    const char *key;
    topoidx_space_t space;
} columns[] =
    {
        {"physical", TOPOIDX_PHYSICAL},
        {"logical", TOPOIDX_LOGICAL},
        {"abstract", TOPOIDX_ABSTRACT},
        {"visible", TOPOIDX_VISIBLE},
        {"core", TOPOIDX_LOGICAL | TOPOIDX_CORE},
        {"abstract_core", TOPOIDX_ABSTRACT | TOPOIDX_CORE},
        {"l3", TOPOIDX_LOGICAL | TOPOIDX_L3},
        {"socket", TOPOIDX_LOGICAL | TOPOIDX_SOCKET},
        {"node", TOPOIDX_LOGICAL | TOPOIDX_NUMA},
        {"physical_node", TOPOIDX_PHYSICAL | TOPOIDX_NUMA},
},
  counts[] = {
      {"sockets", TOPOIDX_LOGICAL | TOPOIDX_SOCKET},
      {"numa_nodes", TOPOIDX_LOGICAL | TOPOIDX_NUMA},
      {"l3_caches", TOPOIDX_LOGICAL | TOPOIDX_L3},
      {"cores", TOPOIDX_LOGICAL | TOPOIDX_CORE},
      {"cpus", TOPOIDX_LOGICAL},
};

static json_t *summarise(const topoidx_t *t, topoidx_format_t format)
{
    json_t *summary = must_have(json_object());
    for (size_t i = 0; i < countof(counts); i++)
        put(summary, counts[i].key, json_integer(topoidx_count(t, counts[i].space)));
    put(summary, "layout", json_string(layout_line(t)));
    topoidx_set_t *set = new_set();
    must(topoidx_get_online(t, set));
    put(summary, "online", json_of(set, format));
    must(topoidx_get_allowed(t, set));
    put(summary, "allowed", json_of(set, format));
    must(topoidx_get_missing(t, set));
    put(summary, "missing", json_of(set, format));
    topoidx_set_free(set);
    return summary;
}

static json_t *list_pus(const topoidx_t *t)
{
    json_t *rows = must_have(json_array());
    topoidx_set_t *online = new_set(), *allowed = new_set();
    must(topoidx_get_online(t, online));
    must(topoidx_get_allowed(t, allowed));
    for (int pu = -1; (pu = topoidx_set_next(online, pu)) >= 0;) {
        json_t *row = must_have(json_object());
        for (size_t i = 0; i < countof(columns); i++)
            put(row, columns[i].key,
                json_of_id(topoidx_translate(t, TOPOIDX_PHYSICAL, pu, columns[i].space)));
        put(row, "allowed", json_boolean(topoidx_set_contains(allowed, pu)));
        append(rows, row);
    }
    topoidx_set_free(online);
    topoidx_set_free(allowed);
    return rows;
}

static int run(const topoidx_t *t, const struct arguments *arguments)
{
    json_t *summary = summarise(t, arguments->out), *rows = list_pus(t);
    if (arguments->json) {
        put(summary, "pus", rows);
        print_json(summary);
        return 0;
    }
    print_labelled(summary);
    putchar('\n');
    print_table(rows);
    puts("\nCPU sets above are physical (P#). CORE, L3, SOCKET and NODE are logical (L#).");
    json_decref(summary);
    json_decref(rows);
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
