/* Results as JSON, and the same values as a table or as labelled lines. */
#ifndef CLI_IO_TABLE_H
#define CLI_IO_TABLE_H

#include <jansson.h>

#include "io/cleanup.h"

/* Dies of lack of memory if the value is NULL. Both take the value over. */
void put(json_t *object, const char *key, json_t *value);
void append(json_t *array, json_t *value);

/* An id, or null for an error code. */
json_t *json_of_id(int id);

/* Takes the value over. */
void print_json(json_t *value);

/* An array of objects with the same keys, which give the headings. */
void print_table(json_t *rows);

/* An object, as one "key: value" a line. */
void print_labelled(json_t *object);

#endif
