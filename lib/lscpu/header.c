/* The columns of a table, by their names. */
#include <string.h>

#include "base/ascii.h"
#include "lscpu/table.h"

#define PADDING " \t#|\"" /* Markdown and spreadsheets add the last two */

void tix_split_cells(char *line, char separator, struct cells *cells)
{
    bool by_blanks = separator == ' ', is_joined = false;
    const char *ends = by_blanks ? PADDING ":" : (const char[]){separator, ':', '\0'};
    cells->count = cells->joined = 0;
    for (char end = separator; end && cells->count < MOST_CELLS; is_joined = end == ':') {
        char *cell = line, *stop = line + strcspn(line, ends);
        end = *stop;
        line = stop + 1;
        while (stop > cell && strchr(PADDING, stop[-1]))
            stop--;
        *stop = '\0';
        if (by_blanks && !*cell)
            continue;
        cells->joined |= (uint64_t)is_joined << cells->count;
        cells->text[cells->count++] = cell + strspn(cell, PADDING);
    }
}

static enum field field_named(const char *name)
{
    static const struct {
        const char *name;
        enum field field;
    } columns[] = {
        {"cpu", FIELD_CPU},         {"core", FIELD_CORE},     {"socket", FIELD_SOCKET},
        {"node", FIELD_NODE},       {"book", FIELD_BOOK},     {"drawer", FIELD_DRAWER},
        {"cluster", FIELD_CLUSTER}, {"online", FIELD_ONLINE}, {"maxmhz", FIELD_MAX_MHZ},
        {"modelname", FIELD_MODEL}, {"l1", FIELD_L1},         {"l1d", FIELD_L1},
        {"l2", FIELD_L2},           {"l2d", FIELD_L2},        {"l3", FIELD_L3},
        {"l3d", FIELD_L3},
    };
    for (size_t i = 0; i < countof(columns); i++)
        if (starts_with_word(name, columns[i].name) && !name[strlen(columns[i].name)])
            return columns[i].field;
    return FIELD_OTHER;
}

bool tix_read_header(char *line, struct header *header)
{
    *header = (struct header){.separator = (char)(strchr(line, ',')   ? ','
                                                  : strchr(line, ';') ? ';'
                                                                      : ' ')};
    struct cells cells;
    tix_split_cells(line, header->separator, &cells);
    header->joined = cells.joined;
    for (size_t i = 0; i < cells.count; i++) {
        const char *name = cells.text[i];
        enum field field = field_named(name);
        /* The command at a prompt may list the columns too. */
        if (strpbrk(name, " =") || (field != FIELD_OTHER && has_field(header, field)))
            return false;
        if (to_lower(name[0]) == 'l' && is_digit(name[1]) && !header->cache_count++)
            header->first_cache = i;
        header->unnamed |= (uint64_t)!*name << i;
        header->fields[header->count++] = field;
        header->present |= 1U << field;
    }
    return cells.count < MOST_CELLS && has_field(header, FIELD_CPU) &&
           (has_field(header, FIELD_CORE) || has_field(header, FIELD_SOCKET) ||
            has_field(header, FIELD_NODE) || has_field(header, FIELD_ONLINE));
}
