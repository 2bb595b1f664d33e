#include "io/table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/columns.h"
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
    AUTO_FREE char *text = must_have(json_dumps(must_have(value), JSON_INDENT(2)));
    puts(text);
    json_decref(value);
}

/* What is absent or empty shows as '-', so that columns never shift. */
static void write_value(json_t *value, FILE *text)
{
    if (json_is_integer(value))
        fprintf(text, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (json_is_boolean(value))
        fputs(json_is_true(value) ? "yes" : "no", text);
    else
        fputs(json_string_length(value) ? json_string_value(value) : "-", text);
}

/* For the caller to free. */
static char *text_of_cell(json_t *value)
{
    if (json_string_length(value))
        return must_have(strdup(json_string_value(value)));
    char *cell = nullptr;
    size_t size;
    FILE *text = must_have(open_memstream(&cell, &size));
    write_value(json_array_size(value) ? json_array_get(value, 0) : value, text);
    for (size_t i = 1; i < json_array_size(value); i++) {
        putc(',', text);
        write_value(json_array_get(value, i), text);
    }
    if (ferror(text) || fclose(text) != 0)
        die("out of memory");
    return cell;
}

static void add_value(struct columns *columns, json_t *value)
{
    if (!value || json_is_null(value)) {
        add_number(columns, -1);
    } else if (json_is_integer(value)) {
        add_number(columns, json_integer_value(value));
    } else {
        AUTO_FREE char *text = text_of_cell(value);
        add_text(columns, text);
    }
}

void print_table(json_t *rows)
{
    const char *key;
    json_t *first = json_array_get(rows, 0), *row, *value;
    struct columns *columns = begin_columns(json_object_size(first));
    json_object_foreach (first, key, value)
        add_heading(columns, key);
    size_t index;
    json_array_foreach (rows, index, row)
        json_object_foreach (first, key, value)
            add_value(columns, json_object_get(row, key));
    end_columns(columns);
}

void print_labelled(json_t *object)
{
    const char *key;
    json_t *value;
    size_t width = 0;
    json_object_foreach (object, key, value)
        width = strlen(key) > width ? strlen(key) : width;
    json_object_foreach (object, key, value) {
        for (const char *at = key; *at; at++)
            putchar(*at == '_' ? ' ' : *at);
        AUTO_FREE char *text = text_of_cell(value);
        mask_unprintable(text);
        printf(":%*s %s\n", (int)(width - strlen(key)), "", text);
    }
}
