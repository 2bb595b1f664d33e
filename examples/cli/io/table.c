#include "io/table.h"

#include <ctype.h>
#include <libsmartcols.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/messages.h"

void put(json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new_nocheck(object, key, value) < 0)
        die("out of memory");
}

void append(json_t *array, json_t *value)
{
    if (json_array_append_new(array, value) < 0)
        die("out of memory");
}

json_t *json_of_id(int id)
{
    return id < 0 ? json_null() : json_integer(id);
}

void print_json(json_t *value)
{
    json_dumpf(must_have(value), stdout, JSON_INDENT(2));
    putchar('\n');
    json_decref(value);
}

/* For the caller to free. What is absent or empty shows as '-', so that columns never shift. */
static char *text_of_cell(json_t *value)
{
    if (json_is_integer(value))
        return printable("%" JSON_INTEGER_FORMAT, json_integer_value(value));
    if (json_is_boolean(value))
        return printable("%s", json_is_true(value) ? "yes" : "no");
    if (json_string_length(value))
        return printable("%s", json_string_value(value));
    char *joined =
        printable("%s", json_array_size(value) ? json_string_value(json_array_get(value, 0)) : "-");
    for (size_t i = 1; i < json_array_size(value); i++) {
        char *longer = printable("%s,%s", joined, json_string_value(json_array_get(value, i)));
        free(joined);
        joined = longer;
    }
    return joined;
}

static char *heading_of(const char *key, bool capitals)
{
    char *heading = printable("%s", key);
    for (char *at = heading; *at; at++)
        *at = (char)(*at == '_' ? (capitals ? '-' : ' ') : capitals ? toupper(*at) : *at);
    return heading;
}

void print_table(json_t *rows)
{
    struct libscols_table *table = must_have(scols_new_table());
    /* A narrow terminal must not cut a list short. */
    scols_table_set_termforce(table, SCOLS_TERMFORCE_NEVER);
    const char *key;
    json_t *row, *value;
    json_object_foreach (json_array_get(rows, 0), key, value) {
        char *heading = heading_of(key, true);
        bool is_number = json_is_integer(value) || json_is_null(value);
        must_have(scols_table_new_column(table, heading, 0, is_number ? SCOLS_FL_RIGHT : 0));
        free(heading);
    }
    size_t index;
    json_array_foreach (rows, index, row) {
        struct libscols_line *line = must_have(scols_table_new_line(table, nullptr));
        size_t column = 0;
        json_object_foreach (row, key, value)
            scols_line_refer_data(line, column++, text_of_cell(value));
    }
    if (scols_print_table(table) < 0)
        die("out of memory");
    scols_unref_table(table);
}

void print_labelled(json_t *object)
{
    const char *key;
    json_t *value;
    size_t width = 0;
    json_object_foreach (object, key, value)
        width = strlen(key) > width ? strlen(key) : width;
    json_object_foreach (object, key, value) {
        char *label = heading_of(key, false), *text = text_of_cell(value);
        printf("%s:%*s %s\n", label, (int)(width - strlen(key)), "", text);
        free(label);
        free(text);
    }
}
