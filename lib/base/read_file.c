#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"

static constexpr size_t FIRST_CAPACITY = 16384;

static int refuse_size(void)
{
    return FAIL(TOPOIDX_ELIMIT, "larger than the limit of %d MiB", TOPOIDX_MAX_FILE >> 20);
}

/* Pipes, devices and /proc do not know their size, and give an `expected` of 0. */
static int read_all(int file, size_t expected, char **data, size_t *size)
{
    size_t capacity = 0;
    while (!expected || *size != expected) {
        if (*size > TOPOIDX_MAX_FILE)
            return refuse_size();
        if (*size + SPARE_BYTES >= capacity) {
            capacity =
                capacity ? 2 * capacity : (expected ? expected : FIRST_CAPACITY) + SPARE_BYTES;
            char *larger = realloc(*data, capacity);
            if (!larger)
                return FAIL_NO_MEMORY();
            *data = larger;
        }
        ssize_t count = read(file, *data + *size, capacity - SPARE_BYTES - *size);
        if (count == 0)
            break;
        if (count > 0)
            *size += (size_t)count;
        else if (errno != EINTR)
            return FAIL(TOPOIDX_EIO, "cannot read: %m");
    }
    return 0;
}

static int read_checked(int file, char **data, size_t *size)
{
    struct stat status;
    if (fstat(file, &status) < 0)
        return FAIL(TOPOIDX_EIO, "cannot read: %m");
    if (S_ISDIR(status.st_mode))
        return FAIL(TOPOIDX_EIO, "is a directory, not a file");
    if (status.st_size > TOPOIDX_MAX_FILE)
        return refuse_size();
    return read_all(file, S_ISREG(status.st_mode) ? (size_t)status.st_size : 0, data, size);
}

int tix_open(const char *path, int flags)
{
    return (int)TEMP_FAILURE_RETRY(open(path, flags | O_CLOEXEC | O_NOCTTY, 0644));
}

int tix_read_open_file(int file, char **data, size_t *size)
{
    char *content = nullptr;
    size_t length = 0;
    int result = read_checked(file, &content, &length);
    if (result < 0) {
        free(content);
        return result;
    }
    *data = content;
    *size = length;
    return 0;
}

int tix_read_file(const char *path, char **data, size_t *size)
{
    int file = tix_open(path, O_RDONLY);
    if (file < 0)
        return FAIL(TOPOIDX_EIO, "cannot open: %m");
    int result = tix_read_open_file(file, data, size);
    close(file);
    return result;
}
