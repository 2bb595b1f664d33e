/* The CPUs that a process may run on, straight from the kernel. */
#include <dirent.h>
#include <errno.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "set/set.h"

struct mask {
    size_t count;
    unsigned long longs[(TOPOIDX_MAX_ID + 1) / (8 * sizeof(unsigned long))];
};

/* Unlike its wrapper, the system call says how long the mask is, and clears no more than that. */
static bool read_thread(pid_t thread, struct mask *mask)
{
    long size = syscall(SYS_sched_getaffinity, thread, sizeof mask->longs, mask->longs);
    mask->count = size < 0 ? 0 : (size_t)size / sizeof *mask->longs;
    return size >= 0;
}

static int refuse(pid_t pid)
{
    if (errno == ESRCH)
        return FAIL(TOPOIDX_ENOTFOUND, "no process %ld", (long)pid);
    return FAIL(errno == ENOMEM ? TOPOIDX_ENOMEM : TOPOIDX_EIO,
                "cannot read the binding of process %ld: %m", (long)pid);
}

static int add_threads(DIR *threads, pid_t pid, struct mask *all)
{
    for (;;) {
        errno = 0;
        const struct dirent *entry = readdir(threads);
        if (!entry)
            return errno && errno != ENOENT ? refuse(pid) : 0;
        pid_t thread = (pid_t)strtol(entry->d_name, nullptr, 10);
        struct mask one;
        if (thread <= 0 || thread == pid)
            continue;
        /* A thread may end while the list is read. */
        if (!read_thread(thread, &one) && errno != ESRCH)
            return refuse(pid);
        for (size_t i = 0; i < one.count && i < all->count; i++)
            all->longs[i] |= one.longs[i];
    }
}

static int add_other_threads(pid_t pid, struct mask *all)
{
    char path[sizeof "/proc/-2147483648/task"] = "/proc/self/task";
    if (pid)
        snprintf(path, sizeof path, "/proc/%d/task", (int)pid);
    DIR *threads = opendir(path);
    if (!threads)
        return FAIL(errno == ENOMEM ? TOPOIDX_ENOMEM : TOPOIDX_EIO, "cannot list threads in %s: %m",
                    path);
    int result = add_threads(threads, pid, all);
    closedir(threads);
    return result;
}

int topoidx_get_binding(pid_t pid, unsigned flags, topoidx_set_t *out)
{
    if (!out)
        return FAIL_NULL("out");
    if (flags & ~(unsigned)TOPOIDX_THREAD)
        return FAIL_FLAGS(flags);
    struct mask mask;
    if (!read_thread(pid, &mask))
        return refuse(pid);
    if (!(flags & TOPOIDX_THREAD))
        TRY(add_other_threads(pid, &mask));
    return topoidx_set_from_cpu_set(out, mask.longs, mask.count * sizeof *mask.longs);
}
