#include "io/source.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command.h"
#include "io/input.h"
#include "io/messages.h"
#include "io/sets.h"

#define PLUGINS_PATH "HWLOC_PLUGINS_PATH"

struct source {
    const char *name;
    char *piped; /* a pipe can be read only once, and a source may be opened twice */
    size_t size;
};

static bool is_set(const char *variable)
{
    const char *value = getenv(variable);
    return value && *value;
}

bool is_this_machine(const struct arguments *arguments)
{
    return !arguments->source && !is_set("HWLOC_XMLFILE") && !is_set("HWLOC_SYNTHETIC");
}

/* A mistyped file name should be reported as one. */
static bool is_synthetic(const char *name)
{
    if (access(name, F_OK) == 0 || strpbrk(name, "/."))
        return false;
    return strchr(name, ':') || (isdigit((unsigned char)*name) && strchr(name, ' '));
}

static int try_open(topoidx_t **t, const struct source *source, const topoidx_options_t *options)
{
    if (!source->name)
        return topoidx_open(t, options);
    if (source->piped)
        return topoidx_open_buffer(t, source->piped, source->size, options);
    if (is_synthetic(source->name))
        return topoidx_open_synthetic(t, source->name, options);
    return topoidx_open_file(t, source->name, options);
}

/*
 * Loading hwloc's plug-ins takes twice as long as all the rest. Only libxml2 is ever of use, for
 * XML that a program other than lstopo has rewritten.
 */
static int open_without_plugins(topoidx_t **t, const struct source *source,
                                const topoidx_options_t *options)
{
    if (getenv(PLUGINS_PATH))
        return try_open(t, source, options);
    setenv(PLUGINS_PATH, "/dev/null", 1);
    int result = try_open(t, source, options);
    unsetenv(PLUGINS_PATH);
    return result == TOPOIDX_EFORMAT ? try_open(t, source, options) : result;
}

static topoidx_t *open_as_needed(const struct source *source, const struct arguments *arguments)
{
    topoidx_t *t = nullptr;
    enum device_need need = arguments->command->devices;
    if (need == DEVICES_WITH_GPUS)
        need = arguments->gpus ? DEVICES : DEVICES_IF_ANY;
    topoidx_options_set_devices(arguments->options, need != NO_DEVICES);
    int result = open_without_plugins(&t, source, arguments->options);
    if (result == TOPOIDX_EUNSUPPORTED && need == DEVICES_IF_ANY) {
        topoidx_options_set_devices(arguments->options, false);
        result = open_without_plugins(&t, source, arguments->options);
    }
    if (result < 0) {
        die("%s%s%s%s", source->piped ? name_of_input(source->name) : "", source->piped ? ": " : "",
            topoidx_last_error(), result == TOPOIDX_EPARTIAL ? " (--partial)" : "");
    }
    return t;
}

topoidx_t *open_source(const struct arguments *arguments)
{
    struct source source = {.name = arguments->source};
    struct stat status;
    if (source.name && (!strcmp(source.name, "-") ||
                        (stat(source.name, &status) == 0 && S_ISFIFO(status.st_mode))))
        source.piped = read_whole(source.name, TOPOIDX_MAX_FILE, &source.size);
    topoidx_t *t = open_as_needed(&source, arguments);
    topoidx_set_t *set = new_set();
    if (arguments->allowed && is_all(arguments->allowed)) {
        must(topoidx_get_online(t, set));
        must(topoidx_options_set_allowed(arguments->options, set));
        topoidx_close(t);
        t = open_as_needed(&source, arguments);
    }
    must(topoidx_get_missing(t, set));
    if (topoidx_set_count(set) && !is_this_machine(arguments))
        note("CPUs %s are not in this source: they were offline, or hidden by a cpuset; if hidden, "
             "ids are shifted, so save it again with 'lstopo --disallowed'",
             text_of(set, TOPOIDX_LIST));
    topoidx_set_free(set);
    free(source.piped);
    return t;
}
