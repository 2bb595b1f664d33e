/* The ids that hwloc shows inside a cpuset: it drops what is hidden, and keeps the order. */
#include "machine/machine.h"

int tix_number_visible(struct arena *arena, struct machine *machine)
{
    const struct column *logical = &machine->columns[TOPOIDX_PU];
    uint16_t *pus;
    bool *shown;
    ALLOCATE(arena, pus, logical->count);
    ALLOCATE(arena, shown, logical->count);
    for (size_t pu = 0; pu < pu_slots(machine); pu++) {
        uint16_t id = logical->id_of_pu[pu];
        if (id != NO_ID && has_bit(machine->allowed, pu)) {
            pus[id] = (uint16_t)pu;
            shown[id] = true;
        }
    }
    size_t count = 0;
    for (size_t id = 0; id < logical->count; id++)
        if (shown[id])
            pus[count++] = pus[id];
    TRY(tix_renumber(arena, pus, count, TOPOIDX_PU, machine, COLUMN_VISIBLE_PU));
    return tix_renumber(arena, pus, count, TOPOIDX_CORE, machine, COLUMN_VISIBLE_CORE);
}
