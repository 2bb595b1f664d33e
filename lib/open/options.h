#ifndef TOPOIDX_OPEN_OPTIONS_H
#define TOPOIDX_OPEN_OPTIONS_H

#include "base/arena.h"
#include "machine/facts.h"

struct topoidx_options {
    struct settings settings;
    /* A snapshot keeps those of its own settings that the caller did not choose. */
    bool chose_socket_as, chose_ecores, chose_threads;
    bool partial, devices, devices_optional, allow_all;
    topoidx_set_t *allowed, *allowed_nodes; /* or NULL */
};

static inline bool gives_allowed_pus(const topoidx_options_t *options)
{
    return options->allowed || options->allow_all;
}

const topoidx_options_t *tix_options_or_defaults(const topoidx_options_t *options);

/* Puts what the caller chose in force. What is not chosen stays as the facts have it. */
int tix_apply_options(struct arena *arena, const topoidx_options_t *options, struct facts *facts);

#endif
