#include "open/assemble.h"

#include "index/index.h"
#include "set/format.h"
#include "set/set.h"

static int take_allowed(struct arena *arena, const topoidx_set_t *set, struct machine *machine)
{
    uint64_t *allowed;
    ALLOCATE(arena, allowed, machine->word_count);
    struct brief_list brief;
    FOR_EACH_ID (pu, set, ANY_SIZE) {
        if (pu >= pu_slots(machine) || !has_bit(machine->online, pu))
            return FAIL(TOPOIDX_ENOTFOUND, "the allowed set has PU P#%d: this machine has %s",
                        (int)pu, tix_brief_list(&brief, machine->online, 0, machine->word_count));
        add_bit(allowed, pu);
    }
    machine->allowed = allowed;
    return 0;
}

int tix_assemble(struct arena *arena, struct machine *machine, const topoidx_options_t *options,
                 topoidx_t **out)
{
    if (options->allowed)
        TRY(take_allowed(arena, options->allowed, machine));
    TRY(tix_number_visible(arena, machine));
    return tix_index_build(arena, machine, out);
}

struct discovery *tix_begin_open(struct opening *opening, const topoidx_options_t *options)
{
    options = tix_options_or_defaults(options);
    *opening = (struct opening){
        .discovery = {.arena = &opening->arena,
                      .devices = options->settings.devices,
                      .partial = options->partial},
        .options = options,
    };
    return &opening->discovery;
}

int tix_finish_open(struct opening *opening, int discovery_result, topoidx_t **out)
{
    struct machine machine = {.settings = opening->options->settings};
    int result = discovery_result;
    if (result == 0)
        result = tix_machine_from_tree(&opening->arena, &opening->discovery.tree, &machine);
    if (result == 0)
        result = tix_assemble(&opening->arena, &machine, opening->options, out);
    tix_arena_free(&opening->arena);
    return result;
}
