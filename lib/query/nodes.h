/* Refusing a fact that is not known. */
#ifndef TOPOIDX_QUERY_NODES_H
#define TOPOIDX_QUERY_NODES_H

#include "base/error.h"
#include "machine/facts.h"

/* Says why, and how to get it. `fact` is such as "node memory". */
[[gnu::cold]] int tix_refuse_untold(enum told told, const char *fact);

#endif
