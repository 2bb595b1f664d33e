#include "io/columns.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/messages.h"

struct columns {
    char *cells; /* each with a NUL after it */
    size_t size, room;
    size_t count, next;
    struct column {
        size_t width;
        bool has_text;
    } column[];
};

struct columns *begin_columns(size_t count)
{
    struct columns *columns = must_have(calloc(1, sizeof *columns + count * sizeof(struct column)));
    columns->count = count;
    return columns;
}

static char *store(struct columns *columns, const char *text, size_t length)
{
    if (columns->size + length >= columns->room) {
        columns->room = 2 * columns->room + length + BUFSIZ;
        columns->cells = must_have(realloc(columns->cells, columns->room));
    }
    char *cell = memcpy(columns->cells + columns->size, text, length);
    cell[length] = '\0';
    columns->size += length + 1;
    return cell;
}

static void end_cell(struct columns *columns, size_t width)
{
    struct column *column = &columns->column[columns->next];
    column->width = width > column->width ? width : column->width;
    columns->next = columns->next + 1 < columns->count ? columns->next + 1 : 0;
}

void add_heading(struct columns *columns, const char *key)
{
    for (char *at = store(columns, key, strlen(key)); *at; at++)
        *at = (char)(*at == '_' ? '-' : toupper((unsigned char)*at));
    end_cell(columns, strlen(key));
}

/* With snprintf, `show` takes a fifth longer at 256 PUs. */
void add_number(struct columns *columns, long long number)
{
    char digits[sizeof "9223372036854775807"], *end = digits + sizeof digits, *start = end;
    do
        *--start = (char)(number < 0 ? '-' : '0' + number % 10);
    while (number >= 0 && (number /= 10));
    store(columns, start, (size_t)(end - start));
    end_cell(columns, (size_t)(end - start));
}

void add_text(struct columns *columns, const char *text)
{
    columns->column[columns->next].has_text = true;
    char *cell = store(columns, text, strlen(text));
    mask_unprintable(cell);
    end_cell(columns, width_on_screen(cell));
}

static void pad(size_t count)
{
    while (count--)
        putchar_unlocked(' ');
}

void end_columns(struct columns *columns)
{
    for (size_t at = 0; at < columns->size;) {
        for (size_t i = 0; i < columns->count; i++) {
            const struct column *column = &columns->column[i];
            const char *cell = columns->cells + at;
            size_t length = strlen(cell);
            bool is_last = i + 1 == columns->count;
            pad(column->has_text ? 0 : column->width - length);
            for (size_t j = 0; j < length; j++)
                putchar_unlocked(cell[j]);
            pad(column->has_text && !is_last ? column->width - width_on_screen(cell) : 0);
            putchar_unlocked(is_last ? '\n' : ' ');
            at += length + 1;
        }
    }
    free(columns->cells);
    free(columns);
}
