#include "gres/cores.h"

#include "io/cleanup.h"
#include "io/messages.h"
#include "io/sets.h"

int widen(const topoidx_t *t, topoidx_space_t space, const topoidx_set_t *set,
          topoidx_space_t objects, topoidx_set_t *out)
{
    must(topoidx_translate_set(t, space, set, objects, out, TOPOIDX_SKIP_MISSING));
    int count = topoidx_set_count(out);
    must(topoidx_translate_set(t, objects, out, space, out, TOPOIDX_SKIP_MISSING));
    return count;
}

bool is_one(const topoidx_t *t, topoidx_space_t space, const topoidx_set_t *set,
            topoidx_space_t objects)
{
    AUTO_SET whole = new_set();
    return widen(t, space, set, objects, whole) == 1 && topoidx_set_equals(set, whole);
}

int socket_of(const topoidx_t *t, const topoidx_set_t *cores)
{
    AUTO_SET sockets = new_set();
    must(topoidx_translate_set(t, ABSTRACT_CORES, cores, ABSTRACT_SOCKETS, sockets,
                               TOPOIDX_SKIP_MISSING));
    return topoidx_set_count(sockets) == 1 ? topoidx_set_next(sockets, -1) : -1;
}

void accepted_cores(const topoidx_t *t, const topoidx_set_t *near, topoidx_set_t *out)
{
    if (widen(t, ABSTRACT_CORES, near, ABSTRACT_SOCKETS, out) != 1)
        must(topoidx_get_ids(t, ABSTRACT_CORES, out));
}

const char *option_that_keeps(const topoidx_t *t, const topoidx_set_t *pus)
{
    if (is_one(t, TOPOIDX_PHYSICAL, pus, TOPOIDX_LOGICAL | TOPOIDX_SOCKET))
        return "--socket-as package (Slurm's default)";
    if (is_one(t, TOPOIDX_PHYSICAL, pus, TOPOIDX_LOGICAL | TOPOIDX_HOME_NUMA))
        return "--socket-as numa (SlurmdParameters=numa_node_as_socket)";
    if (is_one(t, TOPOIDX_PHYSICAL, pus, TOPOIDX_LOGICAL | TOPOIDX_L3))
        return "--socket-as l3 (SlurmdParameters=l3cache_as_socket)";
    return nullptr;
}
