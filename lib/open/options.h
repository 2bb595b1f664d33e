#ifndef TOPOIDX_OPEN_OPTIONS_H
#define TOPOIDX_OPEN_OPTIONS_H

#include "machine/machine.h"

struct topoidx_options {
    struct settings settings;
    /* A snapshot keeps its own settings, and must match only those that the caller chose. */
    bool chose_socket_as, chose_ecores, chose_threads;
    bool partial;
    topoidx_set_t *allowed; /* or NULL */
};

const topoidx_options_t *tix_options_or_defaults(const topoidx_options_t *options);

#endif
