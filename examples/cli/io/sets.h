/* Sets as the command reads and writes them. All but parse_set die on an error. */
#ifndef CLI_IO_SETS_H
#define CLI_IO_SETS_H

#include <jansson.h>
#include <topoidx.h>

#include "io/cleanup.h"

topoidx_set_t *new_set(void);

bool is_all(const char *text);

/* Without a format, the text is a list, or a mask if it starts with 0x. */
int parse_set(topoidx_set_t *set, const char *text, const topoidx_format_t *format);

/* The text lasts until the next call. */
const char *text_of(const topoidx_set_t *set, topoidx_format_t format);
json_t *json_of(const topoidx_set_t *set, topoidx_format_t format);

/* The locality string of physical PUs. It lasts until the next call. */
const char *locality_string(const topoidx_t *t, const topoidx_set_t *pus);

/*
 * What a set touches in another space, passing over ids that have no place there.
 * It is null where the source does not tell that space.
 */
json_t *json_of_touched(const topoidx_t *t, const topoidx_set_t *pus, topoidx_space_t to,
                        topoidx_format_t format);

#endif
