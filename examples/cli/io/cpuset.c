#include "io/cpuset.h"

#include <limits.h>
#include <mntent.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "io/cleanup.h"
#include "io/environment.h"
#include "io/process.h"

struct cgroup {
    int version; /* 0 if it is unknown */
    char path[PATH_MAX];
};

/* The files are those that hwloc reads for the caller's cpuset. */
static const char *root(void)
{
    return variable("HWLOC_FSROOT") ?: "";
}

/* Lines are "3:cpuset,cpu:/job" in version 1, which takes precedence, and "0::/job" in version 2.
 */
static struct cgroup cgroup_of(pid_t id)
{
    struct cgroup cgroup = {};
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/%d/cgroup", root(), id);
    FILE *file = fopen(line, "re");
    while (file && cgroup.version != 1 && fgets(line, sizeof line, file)) {
        char *rest = line;
        strsep(&rest, ":");
        const struct mntent controllers = {.mnt_opts = strsep(&rest, ":")};
        if (!rest || (*controllers.mnt_opts && !hasmntopt(&controllers, "cpuset")))
            continue;
        cgroup.version = *controllers.mnt_opts ? 1 : 2;
        snprintf(cgroup.path, sizeof cgroup.path, "%s", strsep(&rest, "\n"));
    }
    if (file)
        fclose(file);
    return cgroup;
}

bool shares_our_cpuset(pid_t id)
{
    if (id == getpid())
        return true;
    struct cgroup ours = cgroup_of(getpid()), theirs = cgroup_of(id);
    return ours.version && ours.version == theirs.version && !strcmp(ours.path, theirs.path);
}

static const char *path_in(const char *mount, const struct cgroup *cgroup, const char *file)
{
    static char path[3 * PATH_MAX];
    snprintf(path, sizeof path, "%s%s%s/%s", root(), mount, cgroup->path, file);
    return path;
}

static char *cpus_below(const char *mount, struct cgroup cgroup)
{
    if (cgroup.version == 1)
        return line_of("", path_in(mount, &cgroup, "cpuset.effective_cpus"))
                   ?: line_of("", path_in(mount, &cgroup, "effective_cpus"));
    if (access(path_in(mount, &cgroup, ""), X_OK) < 0)
        return nullptr;
    /* A cgroup without the controller is in its parent's cpuset. */
    for (;;) {
        const char *path = path_in(mount, &cgroup, "cpuset.cpus.effective");
        char *slash = strrchr(cgroup.path, '/');
        if (!slash || access(path, F_OK) == 0)
            return line_of("", path);
        *slash = '\0';
    }
}

bool read_cpuset(pid_t id, topoidx_set_t *out)
{
    struct cgroup cgroup = cgroup_of(id);
    /* The dots lead out of our cgroup namespace, to what is not mounted here. */
    if (!cgroup.version || !strncmp(cgroup.path, "/..", strlen("/..")))
        return false;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/proc/mounts", root());
    FILE *mounts = setmntent(path, "re");
    AUTO_FREE char *cpus = nullptr;
    for (const struct mntent *mount; mounts && !cpus && (mount = getmntent(mounts));)
        if (cgroup.version == 2
                ? !strcmp(mount->mnt_type, "cgroup2")
                : !strcmp(mount->mnt_type, "cpuset") ||
                      (!strcmp(mount->mnt_type, "cgroup") && hasmntopt(mount, "cpuset")))
            cpus = cpus_below(mount->mnt_dir, cgroup);
    if (mounts)
        endmntent(mounts);
    return cpus && topoidx_set_parse(out, cpus, TOPOIDX_LIST) >= 0;
}
