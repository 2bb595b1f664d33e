/* A column gives each PU an id. */
#ifndef TOPOIDX_MACHINE_COLUMN_H
#define TOPOIDX_MACHINE_COLUMN_H

#include "base/arena.h"
#include "machine/facts.h"

#define NO_KEY UINT32_MAX

struct column {
    const uint16_t *id_of_pu; /* by P#; NO_ID where there is no such PU, or it has no id */
    size_t count;
};

/* Some P# in an order, on a machine whose columns have `slot_count` entries. */
struct pu_list {
    uint16_t *pus;
    size_t count, slot_count;
};

/* A column of NO_ID, or NULL. */
uint16_t *tix_new_column(struct arena *arena, size_t slot_count);

/*
 * Ids count up as new keys appear along the list. `key_of_pu` is by P#, with keys below
 * `key_count`; a PU whose key is NO_KEY gets no id.
 */
int tix_number_by_key(struct arena *arena, const struct pu_list *list, const uint32_t *key_of_pu,
                      size_t key_count, struct column *column);

/* The same, with the ids of another column as the keys. */
int tix_renumber(struct arena *arena, const struct pu_list *list, const struct column *from,
                 struct column *column);

#endif
