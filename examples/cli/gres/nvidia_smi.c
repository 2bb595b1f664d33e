#include "gres/nvidia_smi.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DIGITS     "0123456789"
#define MOST_CELLS 3 /* after the links: CPU Affinity, NUMA Affinity and GPU NUMA ID */

struct header {
    size_t gpus, links, cells;
};

/* What follows a row's links. Blank cells leave no trace, except for the first between tabs. */
struct cells {
    char *values[MOST_CELLS];
    size_t count;
    bool tabbed, first_is_blank;
};

/* Blanks a terminal's underlining and colours, with or without their ESC. */
static void blank_decoration(char *text)
{
    for (char *at = text; *at; at++) {
        size_t length = *at == '\033' ? 1 : strncmp(at, "^[[", 3) ? 0 : 2;
        size_t code = *at == '[' ? strspn(at + 1, DIGITS ";") : 0;
        memset(at, ' ', code && at[code + 1] == 'm' ? code + 2 : length);
    }
}

/* Passes over a mail's quoting, and the host name that pdsh and clush put before each line. */
static char *skip_margin(char *line)
{
    line += strspn(line, "> ");
    size_t length = strcspn(line, ":" BLANKS);
    return line[length] == ':' ? line + length + 1 : line;
}

static char *next_word(char **rest)
{
    char *word = *rest + strspn(*rest, BLANKS);
    *rest = word + strcspn(word, BLANKS);
    return *word ? word : nullptr;
}

/* The N of a word "GPUN", or -1. */
static long gpu_index(const char *word)
{
    if (!word || strncasecmp(word, "GPU", 3) != 0)
        return -1;
    size_t digits = strspn(word + 3, DIGITS);
    return digits && digits < 6 && strchr(BLANKS, word[3 + digits]) ? strtol(word + 3, nullptr, 10)
                                                                    : -1;
}

static bool read_header(char *line, struct header *header)
{
    const char *affinity = strcasestr(line, "CPU Affinity");
    char *rest = line, *word = next_word(&rest);
    if (!affinity || gpu_index(word) < 0)
        return false;
    *header = (struct header){.cells = 1};
    header->cells += (strcasestr(affinity, "NUMA Affinity") != nullptr) +
                     (strcasestr(affinity, "NUMA ID") != nullptr);
    for (; word && word < affinity; word = next_word(&rest)) {
        header->links++;
        header->gpus += gpu_index(word) >= 0;
    }
    return true;
}

static bool read_cells(char *rest, const struct header *header, struct cells *cells)
{
    *cells = (struct cells){.tabbed = strchr(rest, '\t')};
    for (size_t i = 0; i < header->links; i++) {
        const char *link = next_word(&rest);
        if (!link || !isalpha((unsigned char)*link) || !strncasecmp(link, "N/A", 3))
            return false;
    }
    const char *tab = memchr(rest, '\t', strspn(rest, BLANKS));
    cells->first_is_blank = tab && memchr(tab + 1, '\t', strspn(tab + 1, BLANKS));
    for (char *word; (word = next_word(&rest));) {
        if (cells->count == header->cells)
            return false;
        cells->values[cells->count++] = word;
        if (*rest)
            *rest++ = '\0';
    }
    return true;
}

static char *value_or_null(char *cell)
{
    return cell && strcasecmp(cell, "N/A") != 0 ? cell : nullptr;
}

/* A list may be cut anywhere, leaving a bare sign, or a last number below the one before. */
static char *mend_cut(char *list)
{
    long previous = -1;
    for (char *at = list; at && *at; at += strspn(at, DIGITS)) {
        char *sign = at;
        at += at > list;
        long number = isdigit((unsigned char)*at) ? strtol(at, nullptr, 10) : -1;
        if (sign > list && strchr(",-", *sign) && !at[strspn(at, DIGITS)] && number < previous)
            *sign = '\0';
        if (number < 0 || !*sign)
            break;
        previous = number;
    }
    return list;
}

/*
 * With one value too few and no tabs to go by, the CPUs or the node may be the blank one. It is the
 * CPUs if the value is a single number, or if the table shows that this driver knows nodes.
 */
static struct smi_row assign_cells(const struct header *header, const struct cells *cells,
                                   bool knows_nodes)
{
    size_t count = cells->count;
    if (header->cells == MOST_CELLS && count)
        count--; /* the GPU's own node, which is never blank */
    char *first = count ? cells->values[0] : nullptr;
    if (count != 1 || header->cells == 1)
        return (struct smi_row){mend_cut(value_or_null(first)),
                                count > 1 ? value_or_null(cells->values[1]) : nullptr};
    bool is_node =
        cells->tabbed ? cells->first_is_blank : knows_nodes || !first[strspn(first, DIGITS)];
    return is_node ? (struct smi_row){nullptr, value_or_null(first)}
                   : (struct smi_row){mend_cut(value_or_null(first)), nullptr};
}

bool parse_nvidia_smi(char *text, struct smi_table *table)
{
    struct header header = {0}, again;
    struct cells cells[MOST_TABLE_GPUS];
    bool knows_nodes = false;
    size_t number = 0;
    table->count = 0;
    blank_decoration(text);
    for (char *line; (line = strsep(&text, "\n"));) {
        number++;
        line = skip_margin(line);
        if (header.cells && read_header(line, &again))
            return REFUSE(table, "line %zu: a second table; give one node's at a time", number);
        long index = gpu_index(next_word(&(char *){line}));
        if (!header.cells || index < 0) {
            if (!header.cells)
                read_header(line, &header);
            continue;
        }
        if ((size_t)index != table->count || table->count == header.gpus ||
            table->count == MOST_TABLE_GPUS)
            return REFUSE(table, "line %zu: a row for GPU%ld does not belong here", number, index);
        next_word(&line);
        struct cells *row = &cells[table->count++];
        if (!read_cells(line, &header, row))
            return REFUSE(
                table,
                "line %zu: the row does not match the header; were long lines wrapped or cut?",
                number);
        for (size_t i = 1; i < row->count; i++)
            knows_nodes |= isdigit((unsigned char)*row->values[i]) != 0;
    }
    if (!header.cells)
        return REFUSE(table,
                      "not the output of 'nvidia-smi topo -m': no line has GPU0 and CPU Affinity");
    if (table->count != header.gpus)
        return REFUSE(table, "the table is cut off: it has rows for %zu of its %zu GPUs",
                      table->count, header.gpus);
    for (size_t i = 0; i < table->count; i++)
        table->rows[i] = assign_cells(&header, &cells[i], knows_nodes);
    return true;
}
