#include "io/source.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

#include "command.h"
#include "io/input.h"
#include "io/messages.h"
#include "io/sets.h"

bool is_this_machine(const struct arguments *arguments)
{
    return !arguments->source && !variable("HWLOC_XMLFILE") && !variable("HWLOC_SYNTHETIC");
}

char *snapshot_of(const topoidx_t *t, size_t *size)
{
    *size = (size_t)must(topoidx_save_buffer(t, nullptr, 0));
    char *snapshot = must_have(malloc(*size));
    must(topoidx_save_buffer(t, snapshot, *size));
    return snapshot;
}

topoidx_t *copy_with(const topoidx_t *t, const topoidx_options_t *options)
{
    size_t size;
    AUTO_FREE char *snapshot = snapshot_of(t, &size);
    topoidx_t *copy = nullptr;
    must(topoidx_open_buffer(&copy, snapshot, size, options));
    return copy;
}

/* Only an open machine can say what "all" of its NUMA nodes are. */
static topoidx_t *with_all_nodes(topoidx_t *t, topoidx_options_t *options)
{
    AUTO_SET nodes = new_set();
    must(topoidx_get_ids(t, TOPOIDX_PHYSICAL | TOPOIDX_NUMA, nodes));
    must(topoidx_options_set_allowed_nodes(options, nodes));
    topoidx_t *copy = copy_with(t, options);
    topoidx_close(t);
    return copy;
}

/* A mistyped file name should be reported as one. */
static bool is_synthetic(const char *name)
{
    if (strpbrk(name, "/.") || access(name, F_OK) == 0)
        return false;
    return strchr(name, ':') || (isdigit((unsigned char)*name) && strchr(name, ' '));
}

static bool is_standard_input(const struct arguments *arguments)
{
    const char *name = arguments->source;
    if (!name && !variable("HWLOC_SYNTHETIC"))
        name = variable("HWLOC_XMLFILE");
    return name && names_standard_input(name);
}

static int open_named(topoidx_t **t, const struct arguments *arguments)
{
    if (is_standard_input(arguments)) {
        size_t size;
        AUTO_FREE char *data = read_whole("-", TOPOIDX_MAX_FILE, &size);
        return topoidx_open_buffer(t, data, size, arguments->options);
    }
    if (!arguments->source)
        return topoidx_open(t, arguments->options);
    if (is_synthetic(arguments->source))
        return topoidx_open_synthetic(t, arguments->source, arguments->options);
    return topoidx_open_file(t, arguments->source, arguments->options);
}

static void note_missing(const topoidx_t *t)
{
    AUTO_SET missing = new_set();
    must(topoidx_get_missing(t, missing));
    if (topoidx_set_count(missing))
        note("CPUs %.200s%s are not in this source: they were offline, or hidden by a %s",
             text_of(missing, TOPOIDX_LIST),
             strlen(text_of(missing, TOPOIDX_LIST)) > 200 ? "..." : "",
             topoidx_get_origin(t) == TOPOIDX_FROM_LSCPU
                 ? "container or an edit; if hidden, ids are shifted, so run 'lscpu -e' on the host"
                 : "cpuset; if hidden, ids are shifted, so save it again with 'lstopo "
                   "--disallowed'");
    if (topoidx_get_origin(t) == TOPOIDX_FROM_LSCPU &&
        topoidx_count(t, TOPOIDX_LOGICAL | TOPOIDX_NUMA) == 1 &&
        topoidx_count(t, TOPOIDX_LOGICAL | TOPOIDX_SOCKET) > 1)
        note("this table shows one NUMA node for several sockets; if its NODE column was left out, "
             "all answers on nodes are void, so give the whole of 'lscpu -e'");
}

topoidx_t *open_source(const struct arguments *arguments)
{
    enum device_need need = arguments->command->devices;
    topoidx_options_set_devices(arguments->options, need != NO_DEVICES);
    topoidx_options_set_devices_optional(arguments->options,
                                         need == DEVICES_IF_ANY ||
                                             (need == DEVICES_WITH_GPUS && !arguments->gpus));
    if (arguments->command->always_discovers)
        setenv("TOPOIDX_SNAPSHOT", "", 1);
    /* No answer needs hwloc's plug-ins, and loading them takes twice as long as all the rest. */
    setenv("HWLOC_PLUGINS_PATH", "/dev/null", 0);

    topoidx_t *t = nullptr;
    int result = open_named(&t, arguments);
    if (result < 0)
        die("%s%s%s", is_standard_input(arguments) ? "standard input: " : "", topoidx_last_error(),
            result == TOPOIDX_EPARTIAL ? " (--partial)" : "");

    if (!is_this_machine(arguments))
        note_missing(t);
    /* `show` prints no allowed nodes, and would name the copy as its source. */
    if (arguments->allowed_nodes && is_all(arguments->allowed_nodes) &&
        arguments->command != find_command("show"))
        return with_all_nodes(t, arguments->options);
    return t;
}
