#include "open/options.h"

#include <stdlib.h>

static const struct topoidx_options defaults = {.settings.socket_as = TOPOIDX_SOCKET};

const topoidx_options_t *tix_options_or_defaults(const topoidx_options_t *options)
{
    return options ? options : &defaults;
}

topoidx_options_t *topoidx_options_new(void)
{
    topoidx_options_t *options = malloc(sizeof *options);
    if (options)
        *options = defaults;
    else
        (void)FAIL_NO_MEMORY();
    return options;
}

void topoidx_options_free(topoidx_options_t *options)
{
    if (!options)
        return;
    topoidx_set_free(options->allowed);
    topoidx_set_free(options->allowed_nodes);
    free(options);
}

int topoidx_options_set_socket_as(topoidx_options_t *options, topoidx_level_t level)
{
    if (!options)
        return FAIL_NULL("options");
    if (level == TOPOIDX_HOME_NUMA)
        level = TOPOIDX_NUMA;
    if (level != TOPOIDX_SOCKET && level != TOPOIDX_NUMA && level != TOPOIDX_L3)
        return FAIL(TOPOIDX_EINVAL,
                    "a socket can be a package, a NUMA node or an L3 cache, and nothing else");
    options->settings.socket_as = (uint16_t)level;
    options->chose_socket_as = true;
    return 0;
}

int topoidx_options_set_allow_ecores(topoidx_options_t *options, bool allow)
{
    if (!options)
        return FAIL_NULL("options");
    options->settings.allow_ecores = allow;
    options->chose_ecores = true;
    return 0;
}

int topoidx_options_set_threads_per_core(topoidx_options_t *options, int threads)
{
    if (!options)
        return FAIL_NULL("options");
    if (threads < 0)
        return FAIL(TOPOIDX_EINVAL, "%d threads per core: give 1 or more, or 0 for all", threads);
    options->settings.threads_per_core = (uint32_t)threads;
    options->chose_threads = true;
    return 0;
}

static int keep_copy(topoidx_set_t **kept, const topoidx_set_t *set, const char *what)
{
    topoidx_set_t *copy = nullptr;
    if (set) {
        if (topoidx_set_next(set, -1) < 0)
            return FAIL(TOPOIDX_EINVAL, "the %s is empty", what);
        if (!(copy = topoidx_set_new()) || topoidx_set_copy(copy, set) < 0) {
            topoidx_set_free(copy);
            return TOPOIDX_ENOMEM;
        }
    }
    topoidx_set_free(*kept);
    *kept = copy;
    return 0;
}

int topoidx_options_set_allowed(topoidx_options_t *options, const topoidx_set_t *allowed)
{
    return options ? keep_copy(&options->allowed, allowed, "allowed set") : FAIL_NULL("options");
}

int topoidx_options_set_allowed_nodes(topoidx_options_t *options, const topoidx_set_t *nodes)
{
    return options ? keep_copy(&options->allowed_nodes, nodes, "set of allowed nodes")
                   : FAIL_NULL("options");
}

int topoidx_options_set_allow_all(topoidx_options_t *options, bool all)
{
    return options ? (options->allow_all = all, 0) : FAIL_NULL("options");
}

int topoidx_options_set_partial(topoidx_options_t *options, bool partial)
{
    return options ? (options->partial = partial, 0) : FAIL_NULL("options");
}

int topoidx_options_set_devices(topoidx_options_t *options, bool devices)
{
    return options ? (options->devices = devices, 0) : FAIL_NULL("options");
}

int topoidx_options_set_devices_optional(topoidx_options_t *options, bool optional)
{
    return options ? (options->devices_optional = optional, 0) : FAIL_NULL("options");
}
