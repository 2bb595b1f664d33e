/* lscpu's table as numbers. */
#ifndef TOPOIDX_LSCPU_TABLE_H
#define TOPOIDX_LSCPU_TABLE_H

#include <stdint.h>

#include "base/arena.h"

#define ASK_FOR_TABLE "on that machine, run 'LC_ALL=C lscpu -e --all'"
#define ASK_FOR_XML   "on that machine, run 'lstopo --disallowed --whole-io FILE.xml'"

/* Up to FIELD_CPU, in the order in which hwloc nests objects that have the same CPUs. */
enum field : uint8_t {
    FIELD_DRAWER,
    FIELD_BOOK,
    FIELD_NODE,
    FIELD_SOCKET,
    FIELD_L3,
    FIELD_L2,
    FIELD_L1,
    FIELD_CORE,
    FIELD_CPU,
    FIELD_MAX_MHZ,
    FIELD_CLUSTER,
    FIELD_ONLINE,
    FIELD_MODEL,
    FIELD_OTHER
};

static constexpr int32_t NO_VALUE = -1;
static constexpr size_t MOST_CELLS = 64;

struct row {
    int32_t values[FIELD_CLUSTER];
    bool is_online;
};

struct table {
    struct row *rows;
    size_t count;
};

/* Leaves the count 0 if the text has no table. */
int tix_read_table(struct arena *arena, const char *text, size_t size, struct table *table);

/* The cells of one line. Caches count as a cell each, also where colons join them. */
struct cells {
    const char *text[MOST_CELLS];
    size_t count;
    uint64_t joined; /* a bit for each that follows a colon */
};

struct header {
    char separator; /* a space stands for any blanks */
    enum field fields[MOST_CELLS];
    size_t count, first_cache, cache_count;
    uint64_t joined, unnamed; /* a bit for each column; `lscpu -p` has an empty one before caches */
    uint32_t present;         /* a bit for each field */
};

static inline bool has_field(const struct header *header, enum field field)
{
    return header->present >> field & 1;
}

/* These two cut the line up. */
void tix_split_cells(char *line, char separator, struct cells *cells);
bool tix_read_header(char *line, struct header *header);

#endif
