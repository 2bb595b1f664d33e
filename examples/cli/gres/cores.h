/* Abstract cores, as Cores= wants them. Each call replaces `out`. */
#ifndef CLI_GRES_CORES_H
#define CLI_GRES_CORES_H

#include <topoidx.h>

static constexpr topoidx_space_t ABSTRACT_CORES = TOPOIDX_ABSTRACT | TOPOIDX_CORE;
static constexpr topoidx_space_t ABSTRACT_SOCKETS = TOPOIDX_ABSTRACT | TOPOIDX_SOCKET;

/* Widens a set of some space to the whole objects of another that it touches. Returns how many. */
int widen(const topoidx_t *t, topoidx_space_t space, const topoidx_set_t *set,
          topoidx_space_t objects, topoidx_set_t *out);

/* Whether a set is exactly one object. */
bool is_one(const topoidx_t *t, topoidx_space_t space, const topoidx_set_t *set,
            topoidx_space_t objects);

/* The abstract socket that holds some cores, or -1. */
int socket_of(const topoidx_t *t, const topoidx_set_t *cores);

/* What every Slurm accepts for some cores: the one socket that holds them, or else all cores. */
void accepted_cores(const topoidx_t *t, const topoidx_set_t *near, topoidx_set_t *out);

/* The socket option under which some physical PUs are exactly one socket, or NULL. */
const char *option_that_keeps(const topoidx_t *t, const topoidx_set_t *pus);

#endif
