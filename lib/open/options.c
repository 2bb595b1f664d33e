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
    if (options)
        topoidx_set_free(options->allowed);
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
    options->settings.socket_as = (uint8_t)level;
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

int topoidx_options_set_allowed(topoidx_options_t *options, const topoidx_set_t *allowed)
{
    if (!options)
        return FAIL_NULL("options");
    topoidx_set_t *copy = nullptr;
    if (allowed) {
        if (topoidx_set_next(allowed, -1) < 0)
            return FAIL(TOPOIDX_EINVAL, "the allowed set is empty");
        if (!(copy = topoidx_set_new()) || topoidx_set_copy(copy, allowed) < 0) {
            topoidx_set_free(copy);
            return TOPOIDX_ENOMEM;
        }
    }
    topoidx_set_free(options->allowed);
    options->allowed = copy;
    return 0;
}

int topoidx_options_set_partial(topoidx_options_t *options, bool partial)
{
    if (!options)
        return FAIL_NULL("options");
    options->partial = partial;
    return 0;
}

int topoidx_options_set_devices(topoidx_options_t *options, bool devices)
{
    if (!options)
        return FAIL_NULL("options");
    options->settings.devices = devices;
    return 0;
}
