#include <dirent.h>
#include <stdcountof.h>
#include <unistd.h>

#include "command.h"
#include "io/messages.h"
#include "io/process.h"
#include "io/sets.h"
#include "io/source.h"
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
};

/* Visible ids count within the process's own cpuset, which need not be the source's. */
static json_t *visible_ids(const topoidx_t *t, const struct arguments *arguments, pid_t id,
                           const topoidx_set_t *pus)
{
    if (arguments->allowed || (is_this_machine(arguments) && id == getpid()))
        return json_of_touched(t, pus, TOPOIDX_VISIBLE, arguments->out);
    AUTO_SET cpuset = new_set();
    if (topoidx_get_cpuset(t, id, cpuset) < 0 || !topoidx_set_is_subset(pus, cpuset))
        return json_null();
    must(topoidx_options_set_allowed(arguments->options, cpuset));
    topoidx_t *seen = copy_with(t, arguments->options);
    json_t *ids = json_of_touched(seen, pus, TOPOIDX_VISIBLE, arguments->out);
    topoidx_close(seen);
    return ids;
}

static void describe(json_t *row, const topoidx_t *t, const struct arguments *arguments, pid_t id,
                     const topoidx_set_t *pus)
{
    must(topoidx_locality(t, pus, nullptr)); /* refuses a CPU that has just come online */
    bool bound = topoidx_is_bound(t, pus);
    put(row, "bound", json_boolean(bound));
    for (size_t i = 0; i < countof(spaces); i++)
        put(row, spaces[i].key,
            spaces[i].space == TOPOIDX_VISIBLE
                ? visible_ids(t, arguments, id, pus)
                : json_of_touched(t, pus, spaces[i].space, arguments->out));
    put(row, arguments->json ? "physical_nodes" : "physical_numa",
        json_of_touched(t, pus, TOPOIDX_PHYSICAL | TOPOIDX_HOME_NUMA, arguments->out));
    if (arguments->json || !arguments->threads)
        put(row, "locality_string", json_string(locality_string(t, bound ? pus : nullptr)));
}

static void show_one(const topoidx_t *t, const struct arguments *arguments, pid_t id)
{
    AUTO_SET pus = new_set();
    read_binding(id, pus);
    pid_t process = process_of(id);
    AUTO_JSON binding = must_have(json_pack("{si}", "pid", process));
    if (id != process)
        put(binding, "thread", json_integer(id));
    describe(binding, t, arguments, id, pus);
    if (arguments->json)
        print_json(json_incref(binding));
    else
        print_labelled(binding);
}

static void add_thread(json_t *rows, const topoidx_t *t, const struct arguments *arguments,
                       pid_t thread)
{
    AUTO_SET pus = new_set();
    AUTO_FREE char *path = printable("/proc/%d/comm", thread);
    AUTO_FREE char *name = line_of("", path);
    int result = topoidx_get_binding(thread, TOPOIDX_THREAD, pus);
    if (result == TOPOIDX_ENOTFOUND)
        return; /* it has ended since the list was read */
    must(result);
    if (name)
        mask_unprintable(name);
    json_t *row = must_have(json_pack("{siss?}", "thread", thread, "name", name));
    describe(row, t, arguments, thread, pus);
    append(rows, row);
}

static void show_threads(const topoidx_t *t, const struct arguments *arguments, pid_t process)
{
    AUTO_FREE char *path = printable("/proc/%d/task", process);
    DIR *threads = opendir(path);
    if (!threads)
        die("cannot list threads in %s: %m", path);
    AUTO_JSON rows = must_have(json_array());
    for (const struct dirent *entry; (entry = readdir(threads));)
        if (*entry->d_name != '.')
            add_thread(rows, t, arguments, parse_count(entry->d_name, path));
    closedir(threads);
    if (!json_array_size(rows))
        die("no process %d", process);
    if (arguments->json)
        print_json(json_incref(rows));
    else
        print_table(rows);
}

static int run(const topoidx_t *t, const struct arguments *arguments)
{
    pid_t id = arguments->operand_count ? parse_count(arguments->operands[0], "PID") : 0;
    id = id ?: getpid();
    require_this_machine(t, arguments);
    if (arguments->threads)
        show_threads(t, arguments, process_of(id));
    else
        show_one(t, arguments, id);
    return 0;
}

const struct command binding_command = {
    .name = "binding",
    .usage = "[--threads] [PID]",
    .summary = "a process's CPUs in every numbering",
    .group = GROUP_JOBS,
    .takes = TAKES_OUT | TAKES_THREADS,
    .most_operands = 1,
    .run = run,
};
