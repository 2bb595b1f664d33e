/* A snapshot is the index's block, byte for byte. */
#include "open/snapshot.h"

#include <string.h>

#include "base/file.h"
#include "index/index.h"
#include "open/assemble.h"
#include "set/set.h"

bool tix_is_snapshot(const void *data, size_t size)
{
    return size && !memcmp(data, SNAPSHOT_MAGIC, size < MAGIC_SIZE ? size : MAGIC_SIZE);
}

static int check_settings(const struct settings *saved, const topoidx_options_t *options)
{
    const struct settings *wanted = &options->settings;
    const char *conflict = nullptr;
    if (options->chose_socket_as && wanted->socket_as != saved->socket_as)
        conflict = "with another kind of socket";
    else if (options->chose_ecores && wanted->allow_ecores != saved->allow_ecores)
        conflict = saved->allow_ecores ? "with efficiency cores allowed"
                                       : "without efficiency cores allowed";
    else if (options->chose_threads && wanted->threads_per_core != saved->threads_per_core)
        conflict = "with another number of threads per core";
    else if (wanted->devices && !saved->devices)
        conflict = "without devices";
    if (conflict)
        return FAIL(TOPOIDX_EUNSUPPORTED,
                    "the snapshot was saved %s; save it again with this option", conflict);
    return 0;
}

static bool has_allowed_set(const topoidx_t *t, const topoidx_set_t *allowed)
{
    struct set_view saved;
    return !allowed ||
           topoidx_set_equals(allowed, tix_set_view(&saved, t->tables.allowed, t->word_count));
}

static int rebuild(const topoidx_t *saved, const topoidx_options_t *options, topoidx_t **out)
{
    struct arena arena = {0};
    struct machine machine;
    tix_index_machine(saved, &machine);
    int result = tix_assemble(&arena, &machine, options, out);
    tix_arena_free(&arena);
    return result;
}

int tix_open_snapshot(topoidx_t **out, void *block, size_t size, const topoidx_options_t *options)
{
    topoidx_t *saved;
    options = tix_options_or_defaults(options);
    TRY(tix_index_adopt(block, size, &saved));
    int result = check_settings(&saved->header->settings, options);
    if (result == 0 && has_allowed_set(saved, options->allowed)) {
        *out = saved;
        return 0;
    }
    if (result == 0)
        result = rebuild(saved, options, out);
    topoidx_close(saved);
    return result;
}

int topoidx_save(const topoidx_t *t, const char *path)
{
    if (!t || !path)
        return FAIL_NULL("t and path");
    int result = tix_replace_file(path, t->header, t->header->size);
    if (result < 0)
        tix_name_source(path);
    return result;
}

int topoidx_save_buffer(const topoidx_t *t, void *buf, size_t size)
{
    if (!t || (!buf && size))
        return FAIL_NULL("t and buf");
    if (buf && size < t->header->size)
        return FAIL(TOPOIDX_ENOSPACE, "the snapshot needs %u bytes, and the buffer has %zu",
                    t->header->size, size);
    if (buf)
        memcpy(buf, t->header, t->header->size);
    return (int)t->header->size;
}
