/* Whether ranks of some sizes fit into nodes of some sizes. */
#ifndef CLI_JOB_PACKING_H
#define CLI_JOB_PACKING_H

#include <stddef.h>

/* True only if a way was found. Both arrays are left in any state. Sizes are 1 or more. */
bool would_fit(int *sizes, size_t count, int *room, size_t nodes);

#endif
