/* The long way to translate a set: to objects, to their PUs, to the target's objects, to its ids.
 */
#ifndef TOPOIDX_QUERY_TRANSLATE_BY_PUS_H
#define TOPOIDX_QUERY_TRANSLATE_BY_PUS_H

#include <topoidx.h>

/* topoidx_translate_set for any spaces, once the pointers and flags have been checked. */
int tix_translate_by_pus(const topoidx_t *t, topoidx_space_t from, const topoidx_set_t *in,
                         topoidx_space_t to, topoidx_set_t *out, unsigned flags);

#endif
