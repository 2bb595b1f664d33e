/* Choosing among cores that are equally near. */
#ifndef TOPOIDX_PLACE_FIT_H
#define TOPOIDX_PLACE_FIT_H

#include "place/cores.h"

enum standing : uint8_t {
    LEFT,
    OPEN,
    TAKEN
};

/*
 * Takes `need` of the open cores: from the fewest domains, then the fewest L3s, then the domains
 * and then the L3s that have the fewest open cores. Those that hold a taken core cost nothing.
 */
int tix_fit_cores(struct scratch *scratch, const topoidx_t *t, const struct cores *cores,
                  size_t need, enum standing *standings);

#endif
