/* Whole files, in and out. Messages do not name the path: callers do. */
#ifndef TOPOIDX_BASE_FILE_H
#define TOPOIDX_BASE_FILE_H

#include <stddef.h>

constexpr size_t SPARE_BYTES =
    2; /* after the content, so that text can be given a line end and a NUL */

/* open(2), which is tried again after a signal, and whose descriptor no child program inherits.
 * Only its owner may write a new file, whatever the umask: no other is trusted as a node's
 * snapshot. */
[[nodiscard]] int tix_open(const char *path, int flags);

/* Reads up to TOPOIDX_MAX_FILE bytes. The caller frees *data. */
[[nodiscard]] int tix_read_file(const char *path, char **data, size_t *size);
[[nodiscard]] int tix_read_open_file(int file, char **data, size_t *size);

/* A closed pipe or a limit on file size is an error here, and not a signal that kills the host. */
[[nodiscard]] int tix_write_all(int file, const void *data, size_t size);

/* Puts new content at a path in one step, so that no reader ever sees a part of it. */
[[nodiscard]] int tix_replace_file(const char *path, const void *data, size_t size);

#endif
