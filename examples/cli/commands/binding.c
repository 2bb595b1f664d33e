#include <stdcountof.h>
#include <unistd.h>

#include "command.h"
#include "io/messages.h"
#include "io/sets.h"
#include "io/table.h"

static const struct {
    const char *key;
    topoidx_space_t space;
} spaces[] = {
    {"physical", TOPOIDX_PHYSICAL},
    {"logical", TOPOIDX_LOGICAL},
    {"abstract", TOPOIDX_ABSTRACT},
    {"visible", TOPOIDX_VISIBLE},
    {"logical_cores", TOPOIDX_LOGICAL | TOPOIDX_CORE},
    {"abstract_cores", TOPOIDX_ABSTRACT | TOPOIDX_CORE},
    {"logical_sockets", TOPOIDX_LOGICAL | TOPOIDX_SOCKET},
    {"physical_nodes", TOPOIDX_PHYSICAL | TOPOIDX_HOME_NUMA},
};

static int run(const topoidx_t *t, const struct arguments *arguments)
{
    pid_t pid = arguments->operand_count ? parse_count(arguments->operands[0], "PID") : 0;
    topoidx_set_t *pus = new_set();
    must(topoidx_get_binding(pid, 0, pus));
    must(topoidx_locality(t, pus, nullptr)); /* refuses CPUs that this source does not have */
    bool bound = topoidx_is_bound(t, pus);

    json_t *binding = must_have(json_pack("{sisb}", "pid", pid ? pid : getpid(), "bound", bound));
    for (size_t i = 0; i < countof(spaces); i++)
        put(binding, spaces[i].key, json_of_touched(t, pus, spaces[i].space, arguments->out));
    put(binding, "locality_string", json_string(locality_string(t, bound ? pus : nullptr)));
    if (arguments->json)
        print_json(json_incref(binding));
    else
        print_labelled(binding);
    json_decref(binding);
    topoidx_set_free(pus);
    return 0;
}

const struct command binding_command = {
    .name = "binding",
    .usage = "[PID]",
    .summary = "a process's CPUs in every numbering",
    .group = GROUP_JOBS,
    .takes = TAKES_OUT,
    .most_operands = 1,
    .run = run,
};
