/* Saving an index as a snapshot. */
#include <stdlib.h>

#include "base/file.h"
#include "index/index.h"

/* Returns the size. `*snapshot` is for the caller to free; without it, nothing is written. */
static int make_snapshot(const topoidx_t *t, void **snapshot)
{
    struct cache cache = {t->header, t->cache_size};
    size_t size = tix_write_sections(&t->facts, cache, nullptr);
    if (!snapshot)
        return (int)size;
    *snapshot = malloc(size);
    if (!*snapshot)
        return FAIL_NO_MEMORY();
    tix_write_sections(&t->facts, cache, *snapshot);
    tix_seal(*snapshot, size, SNAPSHOT_FORMAT);
    return (int)size;
}

int topoidx_save(const topoidx_t *t, const char *path)
{
    if (!t || !path)
        return FAIL_NULL("t and path");
    void *snapshot;
    int size = make_snapshot(t, &snapshot);
    TRY(size);
    int result = tix_replace_file(path, snapshot, (size_t)size);
    free(snapshot);
    if (result < 0)
        tix_name_source(path);
    return result;
}

int topoidx_save_buffer(const topoidx_t *t, void *buf, size_t size)
{
    if (!t || (!buf && size))
        return FAIL_NULL("t and buf");
    int needed = make_snapshot(t, nullptr);
    if (!buf)
        return needed;
    if (size < (size_t)needed)
        return FAIL(TOPOIDX_ENOSPACE, "the snapshot needs %d bytes, and the buffer has %zu", needed,
                    size);
    void *snapshot; /* the caller's buffer may not be aligned */
    TRY(make_snapshot(t, &snapshot));
    memcpy(buf, snapshot, (size_t)needed);
    free(snapshot);
    return needed;
}
