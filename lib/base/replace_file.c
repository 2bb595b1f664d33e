#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"

static int write_all(int file, const char *data, size_t size)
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

/* A closed pipe must not kill the host program, so its signal is held back and taken away. */
static int write_without_signal(int file, const void *data, size_t size)
{
    sigset_t broken_pipe, before;
    sigemptyset(&broken_pipe);
    sigaddset(&broken_pipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken_pipe, &before);
    int result = write_all(file, data, size);
    if (result < 0 && !sigismember(&before, SIGPIPE))
        sigtimedwait(&broken_pipe, NULL, &(struct timespec){0});
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return result;
}

/* A rename would replace a pipe or a device such as /dev/null, not write to it. */
static int write_in_place(const char *path, const void *data, size_t size)
{
    int file = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    if (file < 0)
        return FAIL(TOPOIDX_EIO, "cannot open: %m");
    return close_written(file, write_without_signal(file, data, size));
}

/* Unlike mkstemp's, this file follows the umask, so that ranks of other users can read it. */
static int create_beside(const char *path, char temporary[PATH_MAX])
{
    unsigned long long unique;
    if (getentropy(&unique, sizeof unique) < 0)
        return FAIL(TOPOIDX_EIO, "cannot name a temporary file: %m");
    const char *slash = strrchr(path, '/');
    int folder_length = slash ? (int)(slash - path + 1) : 0;
    if (snprintf(temporary, PATH_MAX, "%.*s.topoidx-%llx", folder_length, path, unique) >= PATH_MAX)
        return FAIL(TOPOIDX_EIO, "the path is too long");
    int file = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return file < 0 ? FAIL(TOPOIDX_EIO, "cannot create: %m") : file;
}

static int fill(int file, const struct stat *old, const void *data, size_t size)
{
    if (old && fchmod(file, old->st_mode & 0777) < 0)
        return FAIL(TOPOIDX_EIO, "cannot keep the permissions: %m");
    TRY(write_all(file, data, size));
    return fsync(file) < 0 ? FAIL(TOPOIDX_EIO, "cannot write: %m") : 0;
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

int tix_replace_file(const char *path, const void *data, size_t size)
{
    struct stat old;
    if (stat(path, &old) < 0)
        return write_and_rename(path, NULL, data, size);
    if (!S_ISREG(old.st_mode))
        return write_in_place(path, data, size);
    /* A symbolic link stays, and the file behind it changes. */
    char target[PATH_MAX];
    if (!realpath(path, target))
        return FAIL(TOPOIDX_EIO, "cannot resolve: %m");
    return write_and_rename(target, &old, data, size);
}
