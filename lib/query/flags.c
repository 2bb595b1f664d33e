/* Reading a locality, and writing it as the runtimes' own flags. */
#include "machine/machine.h"

#define PMIX_LEVELS  ((TOPOIDX_ON_NUMA << 1) - 1)
#define OMPI_ON_NODE 0x0f /* cluster, compute unit, host and board, which Open MPI sets as one */
#define OMPI_ON_NUMA 0x10 /* each level below takes the next bit up */

bool topoidx_shares(int locality, topoidx_level_t level)
{
    return locality >= 0 && (unsigned)level < LEVEL_COUNT && (locality >> level & 1);
}

int topoidx_locality_to_pmix(int locality)
{
    return locality < 0 ? locality : locality & (PMIX_LEVELS | TOPOIDX_ON_NODE);
}

int topoidx_locality_to_ompi(int locality)
{
    if (locality < 0)
        return locality;
    int flags = locality & TOPOIDX_ON_NODE ? OMPI_ON_NODE : 0;
    for (topoidx_level_t level = TOPOIDX_PU; level <= TOPOIDX_NUMA; level++)
        flags |= (locality >> level & 1) * OMPI_ON_NUMA << (TOPOIDX_NUMA - level);
    return flags;
}
