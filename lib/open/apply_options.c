#include "machine/from_tree.h"
#include "open/options.h"
#include "set/format.h"
#include "set/set.h"

static int apply_settings(const topoidx_options_t *options, struct facts *facts)
{
    const struct settings *saved = &facts->settings, *wanted = &options->settings;
    struct settings settings = {
        .socket_as = options->chose_socket_as ? wanted->socket_as : saved->socket_as,
        .allow_ecores = options->chose_ecores ? wanted->allow_ecores : saved->allow_ecores,
        .threads_per_core =
            options->chose_threads ? wanted->threads_per_core : saved->threads_per_core,
    };
    if (facts->schedule_state == SCHEDULE_OF_SETTINGS &&
        memcmp(&settings, saved, sizeof settings) != 0)
        return FAIL(TOPOIDX_EUNSUPPORTED,
                    "libtopoidx 1.0 saved this snapshot with another choice of %s, and kept only "
                    "those ids; save it again from the machine or its XML",
                    settings.socket_as != saved->socket_as         ? "the kind of socket"
                    : settings.allow_ecores != saved->allow_ecores ? "efficiency cores"
                                                                   : "threads per core");
    facts->settings = settings;
    return 0;
}

/* Replaces a bitmap of all that may be allowed with one, as long, of the ids of a set. */
static int narrow(struct arena *arena, const topoidx_set_t *set, const char *what,
                  const uint64_t **words, size_t word_count)
{
    uint64_t *chosen;
    ALLOCATE(arena, chosen, word_count);
    struct brief_list brief;
    for (int id = -1; (id = topoidx_set_next(set, id)) >= 0;) {
        if (id / WORD_BITS >= word_count || !has_bit(*words, (size_t)id))
            return FAIL(TOPOIDX_ENOTFOUND, "the allowed set has %s P#%d: this machine has %s", what,
                        id, tix_brief_list(&brief, *words, 0, word_count));
        add_bit(chosen, (size_t)id);
    }
    *words = chosen;
    return 0;
}

int tix_apply_options(struct arena *arena, const topoidx_options_t *options, struct facts *facts)
{
    TRY(apply_settings(options, facts));
    if (options->devices && !options->devices_optional && !facts->devices.list)
        return FAIL(TOPOIDX_EUNSUPPORTED,
                    "the source is without devices; save the machine with 'topoidx save' or "
                    "'lstopo --disallowed --whole-io FILE.xml'");
    if (gives_allowed_pus(options))
        facts->allowed = facts->online;
    if (options->allowed)
        TRY(narrow(arena, options->allowed, "PU", &facts->allowed, facts->word_count));
    if (!options->allowed_nodes)
        return 0;
    TRY(tix_allow_nodes(arena, nullptr, 0, facts));
    return narrow(arena, options->allowed_nodes, "NUMA node", &facts->allowed_nodes,
                  facts->allowed_node_word_count);
}
