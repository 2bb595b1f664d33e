#include "open/assemble.h"

#include "index/index.h"
#include "machine/from_tree.h"
#include "system/cpuset.h"

struct discovery *tix_begin_open(struct opening *opening, const topoidx_options_t *options,
                                 topoidx_origin_t origin)
{
    options = tix_options_or_defaults(options);
    *opening = (struct opening){
        .discovery = {.arena = &opening->arena,
                      .devices = options->devices,
                      .partial = options->partial,
                      .origin = origin,
                      .facts.settings = options->settings},
        .options = options,
    };
    return &opening->discovery;
}

static int assemble(struct opening *opening, topoidx_t **out)
{
    struct discovery *discovery = &opening->discovery;
    TRY(tix_facts_from_tree(&opening->arena, &discovery->tree, &discovery->facts));
    if (opening->system)
        TRY(tix_read_cpuset(*opening->system, gives_allowed_pus(opening->options),
                            &discovery->facts));
    TRY(tix_apply_options(&opening->arena, opening->options, &discovery->facts));
    TRY(tix_index_build(&opening->arena, &discovery->facts, out));
    (*out)->origin = discovery->origin;
    return 0;
}

int tix_finish_open(struct opening *opening, int discovery_result, topoidx_t **out)
{
    int result = discovery_result < 0 ? discovery_result : assemble(opening, out);
    tix_arena_free(&opening->arena);
    return result;
}
