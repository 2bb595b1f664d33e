/* Finds the table in what people paste, and reads its rows. */
#include "lscpu/table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/ascii.h"

static constexpr size_t LONGEST_LINE = 1024;
static constexpr size_t MOST_ROWS = TOPOIDX_MAX_ID + 1;

struct reader {
    struct table *table;
    struct header header;
    size_t line, end_line; /* end_line is the first other text below the rows, or 0 */
    bool has_second_header;
    size_t stated_count; /* by a summary from plain lscpu in the same text, or 0 */
    size_t short_rows;   /* online ones that lack a cache */
    bool last_is_short;
    char yes[16]; /* in lscpu's language */
};

#define FAIL_LINE(code, reader, format, ...)                                                       \
    FAIL(code, "line %zu of lscpu's table " format, (reader)->line __VA_OPT__(, ) __VA_ARGS__)

static bool is_number(const char *text)
{
    return text && *text && !text[strspn(text, DIGITS)];
}

static bool is_either(const char *text, const char *word)
{
    return starts_with_word(word, text) && *text && (!text[1] || !word[strlen(text)]);
}

static int check_columns(const struct header *header)
{
    if (!has_field(header, FIELD_SOCKET) && has_field(header, FIELD_CLUSTER))
        return FAIL(TOPOIDX_EFORMAT, "lscpu's table has clusters in place of sockets, so it cannot "
                                     "say which CPUs share a socket; " ASK_FOR_XML);
    if (!has_field(header, FIELD_SOCKET) || !has_field(header, FIELD_CORE))
        return FAIL(TOPOIDX_EFORMAT, "lscpu's table has no %s column; " ASK_FOR_TABLE,
                    has_field(header, FIELD_CORE) ? "SOCKET" : "CORE");
    return 0;
}

/* Gives each column its cell. A CPU's caches end early where it has fewer, and a name has spaces.
 */
static bool align_cells(const struct header *header, const struct cells *cells,
                        const char *by_field[FIELD_OTHER + 1])
{
    size_t lacking = header->count > cells->count ? header->count - cells->count : 0;
    size_t surplus = cells->count + lacking - header->count;
    size_t caches_end = header->first_cache + header->cache_count;
    bool is_shifted = false; /* by a lost cell, which must not pass for a cache that is not there */
    for (size_t column = 0, cell = 0; column < header->count && cell < cells->count; column++) {
        if (column < caches_end && column >= header->first_cache && column + lacking >= caches_end)
            continue;
        is_shifted |= (header->joined >> column & 1) != (cells->joined >> cell & 1) ||
                      (header->unnamed >> column & 1 && *cells->text[cell]);
        by_field[header->fields[column]] = cells->text[cell++];
        if (header->fields[column] == FIELD_MODEL)
            cell += surplus;
    }
    return !is_shifted && lacking <= header->cache_count &&
           (!surplus || has_field(header, FIELD_MODEL));
}

static int read_values(const struct reader *reader, const char *const *by_field, struct row *row)
{
    for (size_t field = 0; field < countof(row->values); field++) {
        const char *cell = by_field[field];
        row->values[field] = NO_VALUE;
        if (!cell || !*cell || !strcmp(cell, "-"))
            continue;
        if (field != FIELD_MAX_MHZ && !is_number(cell))
            return FAIL_LINE(TOPOIDX_EFORMAT, reader, "has \"%.40s\" in place of a number", cell);
        unsigned long value = strtoul(cell, nullptr, 10);
        if (value > (field == FIELD_CPU ? TOPOIDX_MAX_ID : INT32_MAX))
            return FAIL_LINE(TOPOIDX_ELIMIT, reader, "has %.40s, which is past the largest id",
                             cell);
        row->values[field] = (int32_t)value;
    }
    return 0;
}

/* Some CPU is online, so where every row with ids has one word, that word is yes in any language.
 */
static int read_online(struct reader *reader, const char *word, struct row *row)
{
    bool has_core = row->values[FIELD_CORE] != NO_VALUE;
    bool has_socket = row->values[FIELD_SOCKET] != NO_VALUE;
    row->is_online = has_core || has_socket;
    if (word && (is_either(word, "yes") || is_either(word, "no"))) {
        row->is_online = is_either(word, "yes");
    } else if (word && row->is_online) {
        if (!*reader->yes)
            snprintf(reader->yes, sizeof reader->yes, "%s", word);
        if (is_digit(*word) || !*word || strcmp(word, reader->yes) != 0)
            return FAIL_LINE(TOPOIDX_EFORMAT, reader,
                             "has \"%.40s\" in place of yes or no; " ASK_FOR_TABLE, word);
    }
    if (row->is_online && !(has_core && has_socket))
        return FAIL_LINE(TOPOIDX_EFORMAT, reader, "gives CPU %d no %s; " ASK_FOR_XML,
                         row->values[FIELD_CPU], has_core ? "socket" : "core");
    return 0;
}

/* "2 nodes are slow". A row has a number or a dash for its core, whatever its other columns are. */
static bool is_prose(const struct cells *cells, const char *core)
{
    return cells->count > 2 && is_letter(*cells->text[1]) && is_letter(*cells->text[2]) &&
           (!core || is_letter(*core));
}

/* Returns 1 if the line is a row. */
static int read_row(struct reader *reader, char *line)
{
    struct cells cells;
    tix_split_cells(line, reader->header.separator, &cells);
    const char *by_field[FIELD_OTHER + 1] = {};
    bool fits = align_cells(&reader->header, &cells, by_field);
    if (!is_number(by_field[FIELD_CPU]) &&
        !(is_number(by_field[FIELD_CORE]) && is_number(by_field[FIELD_SOCKET])))
        return 0;
    /* Text below the table may start with a number, but it does not go on like a row. */
    if (reader->table->count &&
        (is_prose(&cells, by_field[FIELD_CORE]) || (reader->end_line && !fits)))
        return 0;
    if (reader->has_second_header)
        return FAIL(TOPOIDX_EFORMAT, "it holds more than one table from lscpu");
    if (reader->end_line)
        return FAIL(TOPOIDX_EFORMAT, "line %zu is no row of lscpu's table, but stands among them",
                    reader->end_line);
    TRY(check_columns(&reader->header));
    if (!fits)
        return FAIL_LINE(TOPOIDX_EFORMAT, reader,
                         "has %zu cells, which do not fit the header's %zu", cells.count,
                         reader->header.count);
    if (reader->table->count == MOST_ROWS)
        return FAIL(TOPOIDX_ELIMIT, "lscpu's table is past the limit of %zu rows", MOST_ROWS);
    struct row *row = &reader->table->rows[reader->table->count++];
    TRY(read_values(reader, by_field, row));
    if (row->values[FIELD_CPU] == NO_VALUE)
        return FAIL_LINE(TOPOIDX_EFORMAT, reader, "has no CPU number");
    TRY(read_online(reader, by_field[FIELD_ONLINE], row));
    reader->last_is_short = row->is_online && cells.count < reader->header.count;
    reader->short_rows += reader->last_is_short;
    return 1;
}

/* `srun -l` and parallel shells put a label before each line, and the journal a host and a process.
 */
static char *cleaned(char *copy, const char *line, size_t length)
{
    *(char *)mempcpy(copy, line, length) = '\0';
    char *text = topoidx_clean_line(copy);
    char *process_end = strstr(text, "]: ");
    if (process_end)
        return process_end + strlen("]: ");
    char *label_end = text + strcspn(text, ":, \t");
    return label_end > text && label_end[0] == ':' && is_blank(label_end[1]) ? label_end + 2 : text;
}

/* "...", "[snip]", "(8 more rows)", "--More--" */
static bool marks_a_cut(const char *text)
{
    static const char *const words[] = {"snip", "truncated", "omitted", "more", "cut", "etc"};
    size_t marks = strspn(text, "[]()<>.-~ \u2026");
    for (size_t i = 0; i < countof(words); i++)
        if ((marks || is_digit(*text) || starts_with_word(text, "snip")) &&
            strcasestr(text, words[i]))
            return true;
    return strstr(text, "..") == text || !text[strspn(text, "[.] \u2026")];
}

static int read_line(struct reader *reader, const char *line, size_t length)
{
    if (!reader->header.count && !memchr(line, 'U', length) && !memchr(line, 'u', length))
        return 0; /* every header has CPU */
    char copy[LONGEST_LINE + 1];
    if (length > LONGEST_LINE)
        length = LONGEST_LINE;
    char *text = cleaned(copy, line, length);
    if (!text[strspn(text, BLANKS ",;")])
        return 0;
    bool is_gap = marks_a_cut(text);
    const char *stated = strstr(copy, "CPU(s):"); /* it may have been taken for a label */
    if (stated && stated <= text)
        reader->stated_count = strtoul(stated + strlen("CPU(s):"), nullptr, 10);
    int is_row = reader->header.count ? read_row(reader, text) : 0;
    if (is_row)
        return is_row;
    if (is_gap && reader->table->count && !reader->end_line)
        return FAIL_LINE(TOPOIDX_EPARTIAL, reader, "stands for rows that were left out");
    struct header header;
    if (tix_read_header(cleaned(copy, line, length), &header)) {
        reader->header = header;
        reader->has_second_header = reader->table->count;
    }
    if (reader->table->count && !reader->end_line)
        reader->end_line = reader->line;
    return 0;
}

int tix_read_table(struct arena *arena, const char *text, size_t size, struct table *table)
{
    *table = (struct table){};
    struct reader reader = {.table = table, .line = 1};
    size_t most_rows = size / strlen("0\n") + 1;
    ALLOCATE(arena, table->rows, most_rows < MOST_ROWS ? most_rows : MOST_ROWS);
    const char *at = text;
    while (*at) {
        size_t length = strcspn(at, "\r\n");
        if (length)
            TRY(read_line(&reader, at, length));
        reader.line += *at == '\n';
        at += length ? length : 1;
    }
    if (table->count && at != text + size)
        return FAIL_LINE(TOPOIDX_EFORMAT, &reader, "has a NUL byte");
    if (reader.last_is_short && reader.short_rows == 1)
        return FAIL(TOPOIDX_EFORMAT, "the last row of lscpu's table is cut off");
    /* The summary counts offline CPUs too, which only `lscpu -e --all` lists. */
    if (table->count && table->count < reader.stated_count && !strcasestr(text, "Off-line CPU"))
        return FAIL(TOPOIDX_EPARTIAL, "lscpu's table has %zu rows, but its summary says %zu CPUs",
                    table->count, reader.stated_count);
    if (reader.header.count && !table->count && has_field(&reader.header, FIELD_CORE))
        return FAIL(TOPOIDX_EFORMAT, "it has the header of lscpu's table, but no row that fits it");
    return 0;
}
