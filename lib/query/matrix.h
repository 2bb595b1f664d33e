#ifndef TOPOIDX_QUERY_MATRIX_H
#define TOPOIDX_QUERY_MATRIX_H

#include "query/objects.h"

/* Fills the matrix if it is a small and plain one. Otherwise it is false, and writes nothing. */
bool tix_matrix_of_few(const topoidx_t *t, const topoidx_set_t *const *sets, size_t n,
                       uint16_t *out);

#endif
