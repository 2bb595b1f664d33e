#include "gres/nvidia_smi.h"

#include <ctype.h>
#include <stdcountof.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <topoidx.h>

enum column {
    CPUS,
    NODES,
    OWN_NODE
};

struct header {
    size_t gpus, links, cells;
};

/* What follows a row's links, with NULL for N/A. Only tabs show that a cell is blank. */
struct cells {
    char *values[MOST_CELLS];
    size_t count;
    bool tabbed, first_is_blank;
};

/* Also drops the host name that pdsh and clush put first, and turns Markdown's cells into tabs. */
static char *clean(char *line)
{
    line = topoidx_clean_line(line);
    for (char *at = line; (at = strpbrk(at, "|*`")); at++)
        *at = *at == '|' ? '\t' : ' ';
    size_t length = strcspn(line, ":" BLANKS);
    line += line[length] == ':' ? length + 1 : 0;
    return line + strspn(line, BLANKS);
}

/* The N of a "GPUN" at the start of some text, or -1. */
static long gpu_index(const char *text)
{
    size_t digits = strncasecmp(text, "GPU", 3) ? 0 : strspn(text + 3, DIGITS);
    return digits && digits < 6 && !ispunct((unsigned char)text[3 + digits])
               ? strtol(text + 3, nullptr, 10)
               : -1;
}

static bool read_header(const char *line, struct header *header)
{
    const char *affinity = strcasestr(line, "CPU Affinity");
    if (!affinity || gpu_index(line) < 0)
        return false;
    *header = (struct header){.cells = 1};
    header->cells += (strcasestr(affinity, "NUMA Affinity") != nullptr) +
                     (strcasestr(affinity, "NUMA ID") != nullptr);
    for (const char *at = line; at < affinity; at++) {
        bool is_gpu = gpu_index(at) >= 0;
        header->gpus += is_gpu;
        header->links += is_gpu || (!strchr(BLANKS, *at) && strchr(BLANKS, at[-1]));
    }
    return true;
}

static bool is_not_available(const char *text)
{
    return !strncasecmp(text, "N/A", 3);
}

/* The length of the link that some text starts with, which the next cell may touch, or 0. */
static size_t link_length(const char *text)
{
    static const char *const links[] = {"X", "PIX", "PXB", "PHB", "NODE", "SYS", "SOC", "C2C"};
    for (size_t i = 0; i < countof(links); i++)
        if (!strncasecmp(text, links[i], strlen(links[i])))
            return strlen(links[i]);
    /* Where NV18 touches CPUs 0-7, nothing tells where it ends. */
    size_t digits = strncasecmp(text, "NV", 2) ? 0 : strspn(text + 2, DIGITS);
    if (digits)
        return digits <= 2 && !ispunct((unsigned char)text[2 + digits]) ? 2 + digits : 0;
    size_t letters = strspn(text, LETTERS); /* a kind that a later driver adds */
    return strchr(BLANKS, text[letters]) ? letters : 0;
}

static bool read_cells(char *at, const struct header *header, struct cells *cells)
{
    *cells = (struct cells){.tabbed = strchr(at, '\t')};
    size_t links = 0;
    for (size_t length; (length = link_length(at + strspn(at, BLANKS))); links++)
        at += strspn(at, BLANKS) + length;
    const char *tab = memchr(at, '\t', strspn(at, BLANKS));
    cells->first_is_blank = tab && memchr(tab + 1, '\t', strspn(tab + 1, BLANKS));

    char *ends[MOST_CELLS];
    while (*(at += strspn(at, BLANKS))) {
        size_t length = isdigit((unsigned char)*at) ? strspn(at, DIGITS ",-") : 0;
        if (cells->count == header->cells || (!length && !is_not_available(at)))
            return false;
        cells->values[cells->count] = length ? at : nullptr;
        at += length ? length : strlen("N/A");
        ends[cells->count++] = at;
    }
    for (size_t i = 0; i < cells->count; i++)
        if (cells->values[i])
            *ends[i] = '\0';
    /* A miscount of links is harmless only where every later cell is there. */
    return cells->count == header->cells ||
           (links == header->links && cells->count + 1 == header->cells);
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

static struct smi_reading read_without(const struct cells *cells, size_t empty_column)
{
    char *values[MOST_CELLS] = {};
    for (size_t i = 0; i < cells->count; i++)
        values[i + (i >= empty_column)] = cells->values[i];
    return (struct smi_reading){mend_cut(values[CPUS]), values[NODES], values[OWN_NODE]};
}

/* `knows_nodes` is whether a complete row names a node, as then every row does. */
static struct smi_row list_readings(const struct header *header, const struct cells *cells,
                                    bool knows_nodes)
{
    if (cells->count == header->cells)
        return (struct smi_row){{read_without(cells, MOST_CELLS)}, 1, true};
    struct smi_row row = {};
    for (size_t empty = 0; empty < header->cells; empty++) {
        struct smi_reading reading = read_without(cells, empty);
        bool agrees_with_tabs =
            cells->first_is_blank ? empty == CPUS : empty != CPUS || !cells->tabbed || knows_nodes;
        bool needs_nodes = knows_nodes || reading.own_node;
        if (agrees_with_tabs && (reading.nodes || !needs_nodes) &&
            !(reading.own_node && strpbrk(reading.own_node, ",-")))
            row.readings[row.count++] = reading;
    }
    return row;
}

bool parse_nvidia_smi(char *text, struct smi_table *table)
{
    struct header header = {}, found;
    struct cells cells[MOST_TABLE_GPUS];
    bool knows_nodes = false;
    size_t number = 0;
    table->count = 0;
    for (char *line; (line = strsep(&text, "\n"));) {
        number++;
        line = clean(line);
        if (read_header(line, &found)) {
            if (header.gpus)
                return REFUSE(table, "line %zu: a second table; give one node's at a time", number);
            if (found.gpus > MOST_TABLE_GPUS)
                return REFUSE(table, "%zu GPUs are past the limit of %zu", found.gpus,
                              MOST_TABLE_GPUS);
            header = found;
            continue;
        }
        /* Rows before the header, and after the last GPU, are another table's. */
        long index = gpu_index(line);
        if (index < 0 || table->count == header.gpus)
            continue;
        if ((size_t)index != table->count)
            return REFUSE(table, "line %zu: a row for GPU%ld does not belong here", number, index);
        struct cells *row = &cells[table->count++];
        if (!read_cells(line + 3 + strspn(line + 3, DIGITS), &header, row))
            return REFUSE(table,
                          "line %zu: the row does not match the header; were long lines wrapped "
                          "or cut, or cells run together?",
                          number);
        knows_nodes |= row->count == header.cells && row->values[NODES];
    }
    if (!header.gpus)
        return REFUSE(table,
                      "not the output of 'nvidia-smi topo -m': no line has GPU0 and CPU Affinity");
    if (table->count != header.gpus)
        return REFUSE(table, "the table is cut off: it has rows for %zu of its %zu GPUs",
                      table->count, header.gpus);
    for (size_t i = 0; i < table->count; i++)
        table->rows[i] = list_readings(&header, &cells[i], knows_nodes);
    return true;
}
