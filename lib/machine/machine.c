#include "machine/machine.h"

static int number_physical(struct arena *arena, struct machine *machine, struct pu_list *logical)
{
    const struct facts *facts = machine->facts;
    uint16_t *ids = tix_new_column(arena, facts->slot_count);
    if (!ids)
        return FAIL_NO_MEMORY();
    *logical = (struct pu_list){.count = facts->counts[TOPOIDX_PU], facts->slot_count};
    ALLOCATE(arena, logical->pus, logical->count);
    for (size_t pu = 0; pu < facts->slot_count; pu++)
        if (has_bit(facts->online, pu))
            ids[pu] = logical->pus[facts->id_of_pu[TOPOIDX_PU][pu]] = (uint16_t)pu;
    machine->columns[COLUMN_PHYSICAL_PU] = (struct column){ids, facts->slot_count};
    return 0;
}

/* Numbered afresh, it often equals another column, and then shares its tables. */
static int number_widest_nodes(struct arena *arena, const struct pu_list *logical,
                               struct machine *machine)
{
    const struct facts *facts = machine->facts;
    uint32_t *keys, widest = NO_KEY;
    ALLOCATE(arena, keys, facts->slot_count);
    for (size_t i = 0, nearest = NO_ID; i < logical->count; i++) {
        uint16_t pu = logical->pus[i];
        if (facts->id_of_pu[TOPOIDX_NUMA][pu] != nearest) {
            nearest = facts->id_of_pu[TOPOIDX_NUMA][pu];
            widest = NO_KEY;
            for (size_t node = nearest; node != NO_ID; node = facts->wider_node[node])
                widest = (uint32_t)node;
        }
        keys[pu] = widest;
    }
    return tix_number_by_key(arena, logical, keys, facts->counts[TOPOIDX_NUMA],
                             &machine->columns[COLUMN_WIDEST_NUMA]);
}

/* Inside a cpuset hwloc drops what is hidden, and keeps the order. This shortens the list. */
static int number_visible(struct arena *arena, struct pu_list *logical, struct machine *machine)
{
    size_t count = 0;
    for (size_t i = 0; i < logical->count; i++)
        if (has_bit(machine->facts->allowed, logical->pus[i]))
            logical->pus[count++] = logical->pus[i];
    logical->count = count;
    struct column *columns = machine->columns;
    TRY(tix_renumber(arena, logical, &columns[TOPOIDX_PU], &columns[COLUMN_VISIBLE_PU]));
    return tix_renumber(arena, logical, &columns[TOPOIDX_CORE], &columns[COLUMN_VISIBLE_CORE]);
}

int tix_number_machine(struct arena *arena, const struct facts *facts, struct machine *machine)
{
    *machine = (struct machine){.facts = facts};
    for (topoidx_level_t level = 0; level < LEVEL_COUNT; level++)
        machine->columns[level] = (struct column){facts->id_of_pu[level], facts->counts[level]};
    struct pu_list logical;
    TRY(number_physical(arena, machine, &logical));
    TRY(number_widest_nodes(arena, &logical, machine));
    TRY(number_visible(arena, &logical, machine));
    return tix_number_abstract(arena, machine);
}
