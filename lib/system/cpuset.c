#include "system/cpuset.h"

#include <limits.h>
#include <mntent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "index/index.h"
#include "machine/from_tree.h"

struct cpuset {
    char *name; /* of the cgroup, from its hierarchy's root; NULL if there is none */
    bool not_v1, not_v2;
    uint64_t *pus, *nodes;
};

/* Lines are "3:cpu,cpuset:/job" in cgroup v1, which takes precedence, and "0::/job" in v2. */
static void name_from_groups(char *lines, struct cpuset *cpuset)
{
    for (char *line; !cpuset->not_v2 && (line = strsep(&lines, "\n"));) {
        strsep(&line, ":");
        const struct mntent controllers = {.mnt_opts = strsep(&line, ":")};
        if (line && hasmntopt(&controllers, "cpuset"))
            *cpuset = (struct cpuset){.name = line, .not_v2 = true};
        else if (line && !*controllers.mnt_opts)
            *cpuset = (struct cpuset){.name = line, .not_v1 = true};
    }
}

/* Kernels without cgroup v1 have only the second file. */
static int find_name(struct system system, const char *process, struct cpuset *cpuset)
{
    const char *text;
    TRY(tix_system_text(system, &text, "/proc/%s/cpuset", process));
    char *lines = (char *)text;
    *cpuset = (struct cpuset){.name = strsep(&lines, "\n")};
    if (!cpuset->name) {
        TRY(tix_system_text(system, &text, "/proc/%s/cgroup", process));
        name_from_groups((char *)text, cpuset);
    }
    return 0;
}

static int read_files(struct system system, const char *folder, const char *prefix,
                      const char *suffix, struct cpuset *cpuset)
{
    TRY(tix_system_list(system, &cpuset->pus, "%s/%scpus%s", folder, prefix, suffix));
    return cpuset->pus
               ? tix_system_list(system, &cpuset->nodes, "%s/%smems%s", folder, prefix, suffix)
               : 0;
}

static int read_below(struct system system, const char *mount, bool is_v2, struct cpuset *cpuset)
{
    char path[PATH_MAX];
    if ((is_v2 ? cpuset->not_v2 : cpuset->not_v1) ||
        snprintf(path, sizeof path, "%s%s%s", system.root, mount, cpuset->name) >= PATH_MAX)
        return 0;
    char *folder = path + strlen(system.root);
    TRY(read_files(system, folder, "cpuset.", is_v2 ? ".effective" : "", cpuset));
    if (cpuset->pus || access(path, F_OK) < 0)
        return 0;
    if (!is_v2)
        return read_files(system, folder, "", "", cpuset); /* mounted with noprefix */
    /* A cgroup without the controller is in its parent's cpuset. */
    for (char *slash; !cpuset->pus && (slash = strrchr(folder + strlen(mount), '/')) && slash[1];) {
        *slash = '\0';
        TRY(read_files(system, folder, "cpuset.", ".effective", cpuset));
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
            TRY(read_below(system, folder, !strcmp(type, "cgroup2"), cpuset));
    }
    return 0;
}

static int find_cpuset(struct system system, const char *process, const struct facts *facts,
                       struct cpuset *cpuset)
{
    TRY(find_name(system, process, cpuset));
    /* The dots lead out of the caller's cgroup namespace, to what is not mounted here. */
    if (!cpuset->name || !strncmp(cpuset->name, "/..", strlen("/..")))
        return 0;
    TRY(read_below(system, "/sys/fs/cgroup", true, cpuset));
    if (!cpuset->pus)
        TRY(read_below(system, "/sys/fs/cgroup/cpuset", false, cpuset));
    if (!cpuset->pus)
        TRY(search_mounts(system, cpuset));
    /* A v1 cpuset may go on naming CPUs that are offline. */
    for (size_t at = 0; cpuset->pus && at < facts->word_count; at++)
        cpuset->pus[at] &= facts->online[at];
    return 0;
}

int tix_read_cpuset(struct system system, bool pus_are_given, struct facts *facts)
{
    struct cpuset cpuset = {};
    const char *allow = getenv("HWLOC_ALLOW");
    int result = allow && !strcmp(allow, "all") ? 0 : find_cpuset(system, "self", facts, &cpuset);
    if (result == TOPOIDX_EIO && pus_are_given) {
        facts->allowed_nodes = nullptr;
        facts->allowed_node_word_count = 0;
        return 0;
    }
    if (result == TOPOIDX_EIO)
        return FAIL(result, "the cpuset is unknown, so give the allowed CPUs: %s",
                    topoidx_last_error());
    TRY(result);
    facts->allowed = cpuset.pus ? cpuset.pus : facts->online;
    return tix_allow_nodes(system.arena, cpuset.nodes, MAX_WORDS, facts);
}

int topoidx_get_cpuset(const topoidx_t *t, pid_t pid, topoidx_set_t *out)
{
    if (!t || !out)
        return FAIL_NULL("t and out");
    [[gnu::cleanup(tix_arena_free)]] struct arena arena = {};
    struct system system = this_system(&arena);
    char process[sizeof "-2147483648"] = "self";
    if (pid)
        snprintf(process, sizeof process, "%d", (int)pid);
    struct cpuset cpuset, own;
    TRY(find_cpuset(system, process, &t->facts, &cpuset));
    if (cpuset.pus)
        return tix_set_assign(out, cpuset.pus, 0, t->word_count);
    /* Without any files the caller is allowed everywhere, and so is a process beside it. */
    TRY(find_name(system, "self", &own));
    if (!pid || (own.name && cpuset.name && !strcmp(own.name, cpuset.name)))
        return topoidx_get_online(t, out);
    return FAIL(TOPOIDX_ENOTFOUND, "no cgroup that is mounted here tells the cpuset of process %s",
                process);
}
