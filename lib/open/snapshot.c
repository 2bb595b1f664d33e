#include "open/snapshot.h"

#include <stdlib.h>

#include "index/index.h"

int tix_read_stored(struct stored *stored, void *block, size_t size)
{
    stored->block = block;
    stored->arena = (struct arena){};
    stored->cache = (struct cache){};
    if (!tix_is_snapshot(block, size))
        return FAIL(TOPOIDX_EFORMAT, "it is not a snapshot");
    int format = tix_check_envelope(block, size);
    TRY(format);
    TRY(format == 1 ? tix_read_format_1(&stored->arena, block, size, &stored->saved)
                    : tix_read_sections(block, size, &stored->saved, &stored->cache));
    TRY(tix_check_facts(&stored->saved));
    stored->facts = stored->saved;
    return 0;
}

/* Points a bitmap back at the saved one, if they are equal. */
static bool is_as_saved(const uint64_t **words, const uint64_t *saved, size_t word_count)
{
    if (*words && saved && !memcmp(*words, saved, word_count * sizeof *saved))
        *words = saved;
    return *words == saved;
}

static bool can_use_cache(struct stored *stored)
{
    struct facts *facts = &stored->facts, *saved = &stored->saved;
    return tix_is_current(stored->cache) &&
           !memcmp(&facts->settings, &saved->settings, sizeof saved->settings) &&
           is_as_saved(&facts->allowed, saved->allowed, saved->word_count) &&
           facts->allowed_node_word_count == saved->allowed_node_word_count &&
           is_as_saved(&facts->allowed_nodes, saved->allowed_nodes, saved->allowed_node_word_count);
}

int tix_index_stored(struct stored *stored, const topoidx_options_t *options, topoidx_t **out)
{
    TRY(tix_apply_options(&stored->arena, tix_options_or_defaults(options), &stored->facts));
    if (!can_use_cache(stored)) {
        TRY(tix_check_numbering(&stored->facts));
        return tix_index_build(&stored->arena, &stored->facts, out);
    }
    TRY(tix_index_adopt(stored->block, &stored->facts, stored->cache, out));
    stored->block = nullptr;
    return 0;
}

void tix_release_stored(struct stored *stored)
{
    tix_arena_free(&stored->arena);
    free(stored->block);
}
