#include "machine/column.h"

#include <string.h>

uint16_t *tix_new_column(struct arena *arena, size_t slot_count)
{
    size_t size = slot_count * sizeof(uint16_t);
    uint16_t *ids = tix_arena_allocate(arena, size);
    return ids ? memset(ids, 0xff, size) : nullptr;
}

int tix_number_by_key(struct arena *arena, const struct pu_list *list, const uint32_t *key_of_pu,
                      size_t key_count, struct column *column)
{
    uint16_t *ids = tix_new_column(arena, list->slot_count);
    if (!ids)
        return FAIL_NO_MEMORY();
    uint16_t *ordinal_of_key; /* the id plus one, so that zero is a key not yet seen */
    ALLOCATE(arena, ordinal_of_key, key_count);
    uint16_t seen = 0;
    for (const uint16_t *pu = list->pus; pu < list->pus + list->count; pu++) {
        uint32_t key = key_of_pu[*pu];
        if (key == NO_KEY)
            continue;
        if (!ordinal_of_key[key])
            ordinal_of_key[key] = ++seen;
        ids[*pu] = ordinal_of_key[key] - 1;
    }
    *column = (struct column){ids, seen};
    return 0;
}

int tix_renumber(struct arena *arena, const struct pu_list *list, const struct column *from,
                 struct column *column)
{
    uint32_t *keys;
    ALLOCATE(arena, keys, list->slot_count);
    for (const uint16_t *pu = list->pus; pu < list->pus + list->count; pu++)
        keys[*pu] = from->id_of_pu[*pu] == NO_ID ? NO_KEY : from->id_of_pu[*pu];
    return tix_number_by_key(arena, list, keys, from->count, column);
}
