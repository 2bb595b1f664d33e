#include <string.h>

#include "machine/machine.h"

uint16_t *tix_new_column(struct arena *arena, const struct machine *machine)
{
    size_t size = pu_slots(machine) * sizeof(uint16_t);
    uint16_t *ids = tix_arena_allocate(arena, size);
    return ids ? memset(ids, 0xff, size) : nullptr;
}

int tix_number_by_key(struct arena *arena, const uint16_t *pus, size_t count,
                      const uint32_t *key_of_pu, size_t key_count, struct machine *machine,
                      int column)
{
    uint16_t *ids = tix_new_column(arena, machine);
    if (!ids)
        return FAIL_NO_MEMORY();
    uint16_t *ordinal_of_key; /* the id plus one, so that zero is a key not yet seen */
    ALLOCATE(arena, ordinal_of_key, key_count);
    uint16_t seen = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t key = key_of_pu[pus[i]];
        if (key == NO_KEY)
            continue;
        if (!ordinal_of_key[key])
            ordinal_of_key[key] = ++seen;
        ids[pus[i]] = ordinal_of_key[key] - 1;
    }
    machine->columns[column] = (struct column){ids, seen};
    return 0;
}

int tix_renumber(struct arena *arena, const uint16_t *pus, size_t count, int from_column,
                 struct machine *machine, int column)
{
    const struct column *from = &machine->columns[from_column];
    uint32_t *keys;
    ALLOCATE(arena, keys, pu_slots(machine));
    for (size_t i = 0; i < count; i++)
        keys[pus[i]] = from->id_of_pu[pus[i]] == NO_ID ? NO_KEY : from->id_of_pu[pus[i]];
    return tix_number_by_key(arena, pus, count, keys, from->count, machine, column);
}
