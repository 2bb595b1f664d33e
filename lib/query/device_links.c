/* How devices are attached: their PCIe link, the fabric, and the path between two. */
#include "query/devices.h"

int topoidx_device_is_fabric(const topoidx_t *t, int device)
{
    TRY(check_device(t, device));
    TRY(check_traits(t, "fabric cards"));
    return (t->facts.devices.traits[device].flags & DEVICE_FABRIC) != 0;
}

int topoidx_device_link_speed(const topoidx_t *t, int device)
{
    TRY(check_device(t, device));
    TRY(check_traits(t, "link speeds"));
    int speed = (int)(t->facts.devices.traits[device].link_speed & INT32_MAX);
    return speed ? speed
                 : FAIL(TOPOIDX_ENOTFOUND, "the source does not tell the link speed of %s",
                        tix_address_of(t, (size_t)device).text);
}

static bool is_close_to(uint32_t bridge, const struct bridges *other)
{
    return bridge && (bridge == other->nearest || bridge == other->second);
}

/* For devices of which one is near several nodes, or none. */
[[gnu::cold]] static bool may_share_home(const topoidx_t *t, size_t a, size_t b)
{
    struct set_view first, second;
    int locality = topoidx_locality(t, view_device(t, a, &first), view_device(t, b, &second));
    return locality & (TOPOIDX_ON_HOME_NUMA | TOPOIDX_ON_PU);
}

int tix_path_between(const topoidx_t *t, size_t a, size_t b)
{
    const struct devices *devices = &t->facts.devices;
    const struct device *first = &devices->list[a], *second = &devices->list[b];
    const struct bridges *up = &devices->traits[a].bridges, *down = &devices->traits[b].bridges;
    if (a == b)
        return TOPOIDX_PATH_SAME;
    if (first->bus == second->bus && first->slot == second->slot && first->domain == second->domain)
        return TOPOIDX_PATH_SWITCH;
    if (up->top && up->top == down->top)
        return is_close_to(up->nearest, down) || is_close_to(up->second, down)
                   ? TOPOIDX_PATH_SWITCH
                   : TOPOIDX_PATH_SWITCHES;
    if (up->host && up->host == down->host)
        return TOPOIDX_PATH_HOST_BRIDGE;
    size_t home = devices->traits[a].home, other_home = devices->traits[b].home;
    if (home == NO_ID || other_home == NO_ID)
        return may_share_home(t, a, b) ? -1 : TOPOIDX_PATH_SYSTEM;
    if (home != other_home)
        return TOPOIDX_PATH_SYSTEM;
    return up->host || down->host ? TOPOIDX_PATH_NUMA : -1;
}

int topoidx_device_path(const topoidx_t *t, int a, int b)
{
    TRY(check_device(t, a));
    TRY(check_device(t, b));
    TRY(check_traits(t, "paths between devices"));
    int path = tix_path_between(t, (size_t)a, (size_t)b);
    if (LIKELY(path >= 0))
        return path;
    const struct device_traits *traits = t->facts.devices.traits;
    return FAIL(TOPOIDX_ENOTFOUND, "the path from %s to %s is unknown: the source %s",
                tix_address_of(t, (size_t)a).text, tix_address_of(t, (size_t)b).text,
                traits[a].home == NO_ID || traits[b].home == NO_ID
                    ? "does not put each on one NUMA node"
                    : "has no PCI bridges");
}
