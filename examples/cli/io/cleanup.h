/* Variables that are freed when their scope ends: AUTO_SET set = new_set(); */
#ifndef CLI_IO_CLEANUP_H
#define CLI_IO_CLEANUP_H

#include <jansson.h>
#include <stdlib.h>
#include <topoidx.h>

static inline void free_set_at(topoidx_set_t **set)
{
    topoidx_set_free(*set);
}

static inline void free_at(void *pointer)
{
    free(*(void **)pointer);
}

#define AUTO_SET  [[gnu::cleanup(free_set_at)]] topoidx_set_t *
#define AUTO_JSON [[gnu::cleanup(json_decrefp)]] json_t *
#define AUTO_FREE [[gnu::cleanup(free_at)]]

#endif
