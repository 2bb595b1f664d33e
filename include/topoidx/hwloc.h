/* libtopoidx for programs that already use hwloc. The reference is topoidx(3). */
#ifndef TOPOIDX_HWLOC_H
#define TOPOIDX_HWLOC_H

#include <hwloc.h>
#include <topoidx.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

/* What topoidx_open_hwloc calls. `api_version` is the caller's HWLOC_API_VERSION. */
int topoidx_open_hwloc_version(topoidx_t **out, hwloc_topology_t topology, unsigned api_version,
                               const topoidx_options_t *options);

/* Both replace the ids of the one they write. An infinite bitmap is TOPOIDX_ELIMIT. */
int topoidx_set_from_hwloc(topoidx_set_t *set, hwloc_const_bitmap_t bitmap);
int topoidx_set_to_hwloc(const topoidx_set_t *set, hwloc_bitmap_t bitmap);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

/*
 * Indexes a topology that the caller loaded with the whole-system flag, and still owns afterwards.
 * It is inline so that the library learns which hwloc the caller was built on.
 */
static inline int topoidx_open_hwloc(topoidx_t **out, hwloc_topology_t topology,
                                     const topoidx_options_t *options)
{
    return topoidx_open_hwloc_version(out, topology, HWLOC_API_VERSION, options);
}

#ifdef __cplusplus
}
#endif

#endif
