/* Arrays that grow at their end. */
#ifndef CLI_GRES_GROWING_H
#define CLI_GRES_GROWING_H

#include <stdlib.h>

#include "io/messages.h"

/* The room doubles whenever the count is a power of two, so it need not be kept. */
static inline void *make_room(void *array, size_t count, size_t size)
{
    return count & (count - 1) ? array : must_have(reallocarray(array, 2 * count + 1, size));
}

/* A pointer to a new last item. */
#define APPEND(array, count)                                                                       \
    ((array) = make_room(array, count, sizeof *(array)), &(array)[(count)++])

#endif
