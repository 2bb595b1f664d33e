/* What the device queries share. */
#ifndef TOPOIDX_QUERY_DEVICES_H
#define TOPOIDX_QUERY_DEVICES_H

#include "query/objects.h"

/* Refuses an index that was opened without devices. */
int tix_check_devices(const topoidx_t *t);

int tix_get_device(const topoidx_t *t, int number, const struct device **device);

static inline const topoidx_set_t *view_place(const topoidx_t *t, size_t place,
                                              struct set_view *view)
{
    return tix_set_view(view, t->facts.places + place * t->word_count, t->word_count);
}

#endif
