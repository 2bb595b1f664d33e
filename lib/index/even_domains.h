#ifndef TOPOIDX_INDEX_EVEN_DOMAINS_H
#define TOPOIDX_INDEX_EVEN_DOMAINS_H

#include "machine/facts.h"

/*
 * The number of domains (cores with one socket and one home node), if the cores, the sockets and
 * the domains each cut the logical order of PUs into equal runs. Otherwise 0.
 */
uint16_t tix_count_even_domains(const struct facts *facts, const uint16_t *pu_of_logical);

#endif
