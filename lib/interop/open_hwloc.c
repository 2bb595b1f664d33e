/* The way in for a topology that the caller has loaded. */
#include <topoidx/hwloc.h>

#include "open/assemble.h"

int topoidx_open_hwloc_version(topoidx_t **out, hwloc_topology_t topology, unsigned api_version,
                               const topoidx_options_t *options)
{
    if (!out || !topology)
        return FAIL_NULL("out and topology");
    struct opening opening;
    int result = tix_discover_borrowed(tix_begin_open(&opening, options, TOPOIDX_FROM_HWLOC),
                                       topology, api_version);
    return tix_finish_open(&opening, result, out);
}
