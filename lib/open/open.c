/* Choosing the source. One that cannot be read is an error, never the local machine. */
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "index/index.h"
#include "open/assemble.h"
#include "open/snapshot.h"
#include "open/this_machine.h"

static int named(int result, const char *source)
{
    if (result < 0)
        tix_name_source(source);
    return result;
}

/* Takes over `data`, which is from malloc and has SPARE_BYTES after its size. */
static int open_data(topoidx_t **out, char *data, size_t size, const topoidx_options_t *options)
{
    if (tix_is_snapshot(data, size)) {
        [[gnu::cleanup(tix_release_stored)]] struct stored stored;
        TRY(tix_read_stored(&stored, data, size));
        return tix_index_stored(&stored, options, out);
    }
    struct opening opening;
    int result = tix_discover_xml(tix_begin_open(&opening, options, TOPOIDX_FROM_XML), data, size);
    free(data);
    return tix_finish_open(&opening, result, out);
}

static int open_file(topoidx_t **out, const char *path, const topoidx_options_t *options)
{
    char *data;
    size_t size;
    TRY(tix_read_file(path, &data, &size));
    return open_data(out, data, size, options);
}

int topoidx_open_file(topoidx_t **out, const char *path, const topoidx_options_t *options)
{
    return out && path ? named(open_file(out, path, options), path) : FAIL_NULL("out and path");
}

int topoidx_open_buffer(topoidx_t **out, const void *data, size_t size,
                        const topoidx_options_t *options)
{
    if (!out || !data)
        return FAIL_NULL("out and data");
    if (size > TOPOIDX_MAX_FILE)
        return FAIL(TOPOIDX_ELIMIT, "the buffer is larger than the limit of %d MiB",
                    TOPOIDX_MAX_FILE >> 20);
    char *copy = malloc(size + SPARE_BYTES);
    return copy ? open_data(out, memcpy(copy, data, size), size, options) : FAIL_NO_MEMORY();
}

int topoidx_open_synthetic(topoidx_t **out, const char *description,
                           const topoidx_options_t *options)
{
    if (!out || !description)
        return FAIL_NULL("out and description");
    struct opening opening;
    int result = tix_discover_synthetic(tix_begin_open(&opening, options, TOPOIDX_FROM_SYNTHETIC),
                                        description);
    return named(tix_finish_open(&opening, result, out),
                 *description ? description : "description");
}

/* hwloc's own handling of these differs by version, and falls back to the local machine. */
int topoidx_open(topoidx_t **out, const topoidx_options_t *options)
{
    if (!out)
        return FAIL_NULL("out");
    const char *description = getenv("HWLOC_SYNTHETIC"), *path = getenv("HWLOC_XMLFILE");
    if (description && *description)
        return named(topoidx_open_synthetic(out, description, options), "HWLOC_SYNTHETIC");
    if (path && *path)
        return named(topoidx_open_file(out, strcmp(path, "-") ? path : "/dev/stdin", options),
                     "HWLOC_XMLFILE");
    return tix_open_this_machine(out, options);
}

int topoidx_get_origin(const topoidx_t *t)
{
    return t ? (int)t->origin : FAIL_NULL("t");
}

int topoidx_why_discovered(const topoidx_t *t, char *buf, size_t size)
{
    return t ? tix_copy_text(t->why_discovered, strlen(t->why_discovered), buf, size)
             : FAIL_NULL("t");
}
