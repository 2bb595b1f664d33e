/* Opening. The machine's own topology stays loaded, so neither side reloads hwloc's plug-ins. */
#include <fcntl.h>
#include <hwloc/shmem.h>
#include <sched.h>
#include <unistd.h>

#include "bench.h"

static int ask_and_close(int result, topoidx_t **t, int pu)
{
    if (result < 0)
        return result;
    int answer = topoidx_translate(*t, P, pu, L);
    topoidx_close(*t);
    return answer;
}

static int ask_and_destroy(hwloc_topology_t topology, int pu)
{
    hwloc_obj_t object = hwloc_get_pu_obj_by_os_index(topology, (unsigned)pu);
    int answer = object ? (int)object->logical_index : -1;
    hwloc_topology_destroy(topology);
    return answer;
}

static int open_ours(const char *path, int pu)
{
    topoidx_t *t;
    return ask_and_close(path ? topoidx_open_file(&t, path, nullptr) : topoidx_open(&t, nullptr),
                         &t, pu);
}

static int adopt(const struct machine *m, int pu)
{
    hwloc_topology_t topology;
    int file = open(m->shared_memory, O_RDONLY);
    if (hwloc_shmem_topology_adopt(&topology, file, 0, m->shared_address, m->shared_size, 0) < 0)
        give_up("cannot adopt hwloc's shared memory");
    close(file);
    return ask_and_destroy(topology, pu);
}

static int load(const char *path, int pu)
{
    hwloc_topology_t topology;
    if (hwloc_topology_init(&topology) < 0 ||
        (path && hwloc_topology_set_xml(topology, path) < 0) || hwloc_topology_load(topology) < 0)
        give_up("hwloc cannot load");
    return ask_and_destroy(topology, pu);
}

static int first_allowed(hwloc_topology_t topology)
{
    return hwloc_bitmap_first(hwloc_topology_get_allowed_cpuset(topology));
}

WORK(our_snapshot, open_ours(m->snapshot, m->physical[i]))
WORK(peer_snapshot, adopt(m, m->physical[i]))

/* hwloc's default load hides disallowed CPUs, so only the existence of one PU is compared. */
WORK(our_xml, open_ours(m->xml, first_allowed(m->topology)) >= 0)
WORK(peer_xml, load(m->xml, first_allowed(m->topology)) >= 0)
WORK(our_live, open_ours(nullptr, sched_getcpu()) >= 0)
WORK(peer_live, load(nullptr, sched_getcpu()) >= 0)

ROWS(OPENS, ROW("open-snapshot", snapshot, 3, 4, 4), ROW("open-xml", xml, 0.85, 0.85, 0.85),
     {"open-live", our_live, peer_live, {1.2, 1.2, 1.2}, .once_a_size = true})
