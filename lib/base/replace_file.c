#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"

static constexpr int MOST_LINKS = 40;

static int write_through(int file, const char *data, size_t size)
{
    while (size) {
        ssize_t count = write(file, data, size);
        if (count < 0 && errno != EINTR)
            return FAIL(TOPOIDX_EIO, "cannot write: %m");
        if (count > 0) {
            data += count;
            size -= (size_t)count;
        }
    }
    return 0;
}

static int close_written(int file, int result)
{
    if (close(file) < 0 && result == 0)
        return FAIL(TOPOIDX_EIO, "cannot write: %m");
    return result;
}

int tix_write_all(int file, const void *data, size_t size)
{
    sigset_t signals, before;
    sigemptyset(&signals);
    sigaddset(&signals, SIGPIPE);
    sigaddset(&signals, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &signals, &before);
    int result = write_through(file, data, size);
    /* One that the host itself holds back is the host's to take. */
    if (sigismember(&before, SIGPIPE))
        sigdelset(&signals, SIGPIPE);
    if (sigismember(&before, SIGXFSZ))
        sigdelset(&signals, SIGXFSZ);
    if (result < 0)
        sigtimedwait(&signals, nullptr, &(struct timespec){0});
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    return result;
}

/* A rename would replace a pipe, a device, or the log behind /dev/stdout, and not write to it. */
static int write_in_place(const char *path, const void *data, size_t size)
{
    int file = tix_open(path, O_WRONLY | O_APPEND);
    if (file < 0)
        return FAIL(TOPOIDX_EIO, "cannot open: %m");
    return close_written(file, tix_write_all(file, data, size));
}

static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path + 1) : 0;
}

/* Unlike mkstemp's, this file follows the umask, so that ranks of other users can read it. */
static int create_beside(const char *path, char temporary[PATH_MAX])
{
    unsigned long long unique;
    if (getentropy(&unique, sizeof unique) < 0)
        return FAIL(TOPOIDX_EIO, "cannot name a temporary file: %m");
    if (snprintf(temporary, PATH_MAX, "%.*s.topoidx-%llx", folder_length(path), path, unique) >=
        PATH_MAX)
        return FAIL(TOPOIDX_EIO, "the path is too long");
    int file = tix_open(temporary, O_WRONLY | O_CREAT | O_EXCL);
    return file < 0 ? FAIL(TOPOIDX_EIO, "cannot create: %m") : file;
}

static int fill(int file, const struct stat *old, const void *data, size_t size)
{
    /* Only root can give a file away, but anyone can keep a group that they are in. */
    if (old && fchown(file, old->st_uid, old->st_gid) < 0 &&
        fchown(file, (uid_t)-1, old->st_gid) < 0 && errno != EPERM && errno != EINVAL)
        return FAIL(TOPOIDX_EIO, "cannot keep the owner: %m");
    if (old && fchmod(file, old->st_mode & 0777) < 0)
        return FAIL(TOPOIDX_EIO, "cannot keep the permissions: %m");
    TRY(tix_write_all(file, data, size));
    return TEMP_FAILURE_RETRY(fsync(file)) < 0 ? FAIL(TOPOIDX_EIO, "cannot write: %m") : 0;
}

static int write_and_rename(const char *path, const struct stat *old, const void *data, size_t size)
{
    char temporary[PATH_MAX];
    int file = create_beside(path, temporary);
    TRY(file);
    int result = close_written(file, fill(file, old, data, size));
    if (result == 0 && rename(temporary, path) < 0)
        result = FAIL(TOPOIDX_EIO, "cannot replace: %m");
    if (result < 0)
        unlink(temporary);
    return result;
}

static bool is_open_descriptor(const char *path)
{
    return fnmatch("/proc/*/fd/*", path, FNM_PATHNAME) == 0 ||
           fnmatch("/dev/fd/*", path, FNM_PATHNAME) == 0;
}

/* Unlike realpath, this also finds where a link to nothing points. */
static int follow_links(char path[PATH_MAX])
{
    char link[PATH_MAX];
    for (int hops = 0; !is_open_descriptor(path); hops++) {
        ssize_t length = readlink(path, link, sizeof link);
        if (length < 0)
            break;
        int kept = *link == '/' ? 0 : folder_length(path);
        if (kept + length >= PATH_MAX || hops == MOST_LINKS)
            return FAIL(TOPOIDX_EIO, "its symbolic links run in a circle, or are too long");
        snprintf(path + kept, PATH_MAX - (size_t)kept, "%.*s", (int)length, link);
    }
    return 0;
}

int tix_replace_file(const char *path, const void *data, size_t size)
{
    char target[PATH_MAX];
    if (snprintf(target, sizeof target, "%s", path) >= PATH_MAX)
        return FAIL(TOPOIDX_EIO, "the path is too long");
    /* The kernel's own lookup refuses a link that a stranger left in /tmp. */
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (!exists && errno != ENOENT)
        return FAIL(TOPOIDX_EIO, "cannot create: %m");
    /* A symbolic link stays, and the file behind it changes. */
    TRY(follow_links(target));
    if (exists && (!S_ISREG(old.st_mode) || is_open_descriptor(target)))
        return write_in_place(path, data, size);
    return write_and_rename(target, exists ? &old : nullptr, data, size);
}
