/* Turns the abstract cores of an allocation into a cpuset's settings: resource_manager 0-1 */
#include <stdio.h>
#include <topoidx.h>

/* The nearest of the allowed nodes that have memory, or -1 if there is none. */
static int nearest_memory(const topoidx_t *machine, int home, const topoidx_set_t *allowed)
{
    int nearest = -1, least = 0;
    for (int node = -1; (node = topoidx_set_next(allowed, node)) >= 0;) {
        uint64_t bytes = 1; /* stays, where the source does not tell sizes */
        topoidx_numa_memory(machine, node, &bytes);
        int distance = node == home ? 0 : topoidx_numa_distance(machine, home, node);
        if (bytes && distance >= 0 && (nearest < 0 || distance < least)) {
            nearest = node;
            least = distance;
        }
    }
    return nearest;
}

/* A CPU's home node may have no memory, or lie outside the daemon's own cpuset. */
static int nodes_for(const topoidx_t *machine, const topoidx_set_t *cpus, topoidx_set_t *mems)
{
    topoidx_set_t *homes = topoidx_set_new(), *allowed = topoidx_set_new();
    int result = homes && allowed ? topoidx_get_allowed_nodes(machine, allowed) : TOPOIDX_ENOMEM;
    if (result == 0)
        result = topoidx_translate_set(machine, TOPOIDX_PHYSICAL, cpus,
                                       TOPOIDX_PHYSICAL | TOPOIDX_HOME_NUMA, homes,
                                       TOPOIDX_SKIP_MISSING);
    for (int home = -1; result == 0 && (home = topoidx_set_next(homes, home)) >= 0;) {
        int node = nearest_memory(machine, home, allowed);
        result = node < 0 ? topoidx_set_union(mems, allowed) : topoidx_set_add(mems, node);
    }
    if (result == 0 && !topoidx_set_count(mems))
        result = topoidx_set_copy(mems, allowed);
    topoidx_set_free(homes);
    topoidx_set_free(allowed);
    return result;
}

/* Here a daemon would write the text to that file in the job's cgroup. */
static int set_up(const char *file, const topoidx_set_t *set)
{
    static char text[TOPOIDX_MAX_TEXT];
    int length = topoidx_set_format(set, TOPOIDX_LIST, text, sizeof text);
    if (length < 0)
        return length;
    printf("%s=%s\n", file, text);
    return 0;
}

int main(int argc, char **argv)
{
    topoidx_t *machine = NULL;
    topoidx_set_t *cpus = topoidx_set_new(), *mems = topoidx_set_new();
    int result = cpus && mems ? topoidx_open(&machine, NULL) : TOPOIDX_ENOMEM;
    if (result == 0)
        result = topoidx_set_parse(cpus, argc > 1 ? argv[1] : "0", TOPOIDX_LIST);
    if (result == 0)
        result = topoidx_translate_set(machine, TOPOIDX_ABSTRACT | TOPOIDX_CORE, cpus,
                                       TOPOIDX_PHYSICAL, cpus, 0);
    if (result == 0)
        result = nodes_for(machine, cpus, mems);
    if (result == 0)
        result = set_up("cpuset.cpus", cpus);
    if (result == 0)
        result = set_up("cpuset.mems", mems);
    if (result < 0)
        fprintf(stderr, "%s\n", topoidx_last_error());
    topoidx_set_free(cpus);
    topoidx_set_free(mems);
    topoidx_close(machine);
    return result < 0;
}
