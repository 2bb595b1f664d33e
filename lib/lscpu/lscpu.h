/* A machine from the table that `lscpu -e` or `lscpu -p` prints. */
#ifndef TOPOIDX_LSCPU_LSCPU_H
#define TOPOIDX_LSCPU_LSCPU_H

#include "machine/tree.h"

/* Returns 1, or 0 if the text has no such table. It has a NUL after its size. */
int tix_read_lscpu(struct arena *arena, const char *text, size_t size, struct tree *tree);

#endif
