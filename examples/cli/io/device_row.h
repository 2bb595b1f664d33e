/* A device as a row of a table, or an item of JSON. */
#ifndef CLI_IO_DEVICE_ROW_H
#define CLI_IO_DEVICE_ROW_H

#include <jansson.h>
#include <topoidx.h>

/* Adds the device's fields to `row`, and returns that. */
json_t *describe_device(const topoidx_t *t, int device, topoidx_format_t format, json_t *row);

/* Says why GPU indexes are missing from the rows, if they are. */
void note_unknown_gpus(const topoidx_t *t);

#endif
