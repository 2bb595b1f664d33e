/* Which hwloc would do a discovery. */
#include <dlfcn.h>

#include "discover/compat.h"
#include "discover/discover.h"
#include "discover/system.h"

const char *tix_hwloc_version(void)
{
    return tix_hwloc_abilities.name;
}

/* Releases share an API version, but their soname's link leads to a file with the full number. */
int tix_hwloc_file_name(struct arena *arena, const char **name)
{
    Dl_info library;
    *name = nullptr;
    if (!dladdr((void *)hwloc_topology_load, &library))
        return 0;
    int result = tix_system_link((struct system){arena, ""}, name, "%s", library.dli_fname);
    return result == TOPOIDX_ENOMEM ? result : 0; /* linked statically, it is no link */
}

bool tix_hwloc_uses_plugins(void)
{
    return hwloc_get_api_version() < 0x20100;
}
