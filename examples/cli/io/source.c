#include "io/source.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

#include "command.h"
#include "io/input.h"
#include "io/messages.h"
#include "io/sets.h"

const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : nullptr;
}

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

    AUTO_SET missing = new_set();
    must(topoidx_get_missing(t, missing));
    if (topoidx_set_count(missing) && !is_this_machine(arguments))
        note("CPUs %s are not in this source: they were offline, or hidden by a cpuset; if hidden, "
             "ids are shifted, so save it again with 'lstopo --disallowed'",
             text_of(missing, TOPOIDX_LIST));
    return t;
}
