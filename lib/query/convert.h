/* Between a bitmap of PUs and a bitmap of a column's objects, by the fastest way that there is. */
#ifndef TOPOIDX_QUERY_CONVERT_H
#define TOPOIDX_QUERY_CONVERT_H

#include "query/objects.h"

/* words[first] to words[end - 1] of a set or a draft. */
struct window {
    const uint64_t *words;
    size_t first, end;
};

static inline struct window window_of_set(const topoidx_set_t *set)
{
    return (struct window){set->words, set->end ? set_first_word(set, ANY_SIZE) : 0, set->end};
}

static inline struct window window_of_draft(const struct draft *draft)
{
    return (struct window){draft->words, draft->first, draft->end};
}

/* Starts a draft with the objects that some online PUs touch. Returns whether each PU has one. */
bool tix_objects_of_pus(const topoidx_t *t, int column, const struct window *pus,
                        struct draft *objects);

/* Starts a draft with the PUs of some objects, which must exist. */
void tix_pus_of_objects(const topoidx_t *t, int column, const struct window *objects,
                        struct draft *pus);

#endif
