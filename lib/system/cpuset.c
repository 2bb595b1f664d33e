#include "system/cpuset.h"

#include <stdlib.h>
#include <string.h>

#include "machine/from_tree.h"
#include "set/set.h"

struct cpuset {
    const char *name; /* of the cgroup, from its hierarchy's root */
    uint64_t *pus, *nodes;
};

static int find_name(struct system system, const char **name)
{
    TRY(tix_system_text(system, name, "/proc/self/cpuset"));
    if (!*name) {
        const char *groups, *line;
        TRY(tix_system_text(system, &groups, "/proc/self/cgroup"));
        if (!groups || !((line = strstr(groups, ":cpuset:")) || (line = strstr(groups, "::"))))
            return 0;
        *name = strchr(line + 1, ':') + 1;
    }
    *strchrnul((char *)*name, '\n') = '\0';
    return 0;
}

/* The files of cgroup v2, of v1, and of v1 mounted without prefixes. */
static int read_below(struct system system, const char *mount, struct cpuset *cpuset)
{
    static const char *const files[][2] = {{"cpuset.cpus.effective", "cpuset.mems.effective"},
                                           {"cpuset.cpus", "cpuset.mems"},
                                           {"cpus", "mems"}};
    for (size_t i = 0; i < countof(files) && !cpuset->pus; i++) {
        TRY(tix_system_list(system, &cpuset->pus, "%s%s/%s", mount, cpuset->name, files[i][0]));
        if (cpuset->pus)
            TRY(tix_system_list(system, &cpuset->nodes, "%s%s/%s", mount, cpuset->name,
                                files[i][1]));
    }
    return 0;
}

/* A line of /proc/mounts is a device, a folder, a type and options. */
static int search_mounts(struct system system, struct cpuset *cpuset)
{
    const char *text;
    TRY(tix_system_text(system, &text, "/proc/mounts"));
    for (char *lines = (char *)text, *line; !cpuset->pus && (line = strsep(&lines, "\n"));) {
        strsep(&line, " ");
        const char *folder = strsep(&line, " "), *type = strsep(&line, " ");
        if (line && (!strcmp(type, "cgroup2") || !strcmp(type, "cpuset") ||
                     (!strcmp(type, "cgroup") && strstr(line, "cpuset"))))
            TRY(read_below(system, folder, cpuset));
    }
    return 0;
}

static int find_cpuset(struct system system, struct cpuset *cpuset)
{
    static const char *const usual[] = {"/sys/fs/cgroup", "/sys/fs/cgroup/cpuset", "/dev/cpuset"};
    TRY(find_name(system, &cpuset->name));
    if (!cpuset->name)
        return 0;
    for (size_t i = 0; i < countof(usual); i++)
        TRY(read_below(system, usual[i], cpuset));
    return cpuset->pus ? 0 : search_mounts(system, cpuset);
}

int tix_read_cpuset(struct system system, struct facts *facts)
{
    struct cpuset cpuset = {};
    const char *allow = getenv("HWLOC_ALLOW");
    if (!allow || strcmp(allow, "all") != 0)
        TRY(find_cpuset(system, &cpuset));
    /* A v1 cpuset goes on naming CPUs that are offline. */
    for (size_t at = 0; cpuset.pus && at < facts->word_count; at++)
        cpuset.pus[at] &= facts->online[at];
    facts->allowed = cpuset.pus ? cpuset.pus : facts->online;
    return tix_allow_nodes(system.arena, cpuset.nodes, MAX_WORDS, facts);
}
