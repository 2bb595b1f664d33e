/* The short way between two spaces: an object's first PU, then that PU's id. */
#ifndef TOPOIDX_QUERY_ROUTE_H
#define TOPOIDX_QUERY_ROUTE_H

#include "index/index.h"

struct route {
    size_t limit;
    const uint16_t *first_pu, *id_of_pu;
};

static ALWAYS_INLINE bool has_column(const topoidx_t *t, topoidx_space_t space)
{
    return (unsigned)space < SPACE_END && t->routes.partition_bit[(unsigned)space];
}

/* There is one where each object of `from` lies within one of `to`. */
static ALWAYS_INLINE bool find_route(const topoidx_t *t, topoidx_space_t from, topoidx_space_t to,
                                     struct route *route)
{
    const struct routes *routes = &t->routes;
    size_t source = (unsigned)from, target = (unsigned)to;
    if (UNLIKELY(source >= SPACE_END) || UNLIKELY(target >= SPACE_END) ||
        UNLIKELY(!(routes->nests_in[source] & routes->partition_bit[target])))
        return false;
    *route =
        (struct route){routes->limit[source], routes->first_pu[source], routes->id_of_pu[target]};
    return true;
}

/* NO_ID sends the caller the long way, which finds the answer or the reason why there is none. */
static ALWAYS_INLINE size_t follow_route(const struct route *route, int id)
{
    return LIKELY((unsigned)id < route->limit) ? route->id_of_pu[route->first_pu[(unsigned)id]]
                                               : NO_ID;
}

#endif
