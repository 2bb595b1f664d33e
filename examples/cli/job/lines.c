#include "job/lines.h"

#include <string.h>

static constexpr size_t BLOCK = 1 << 16; /* small enough to stay in the cache */

static bool read_more(struct lines *lines)
{
    lines->end -= lines->start;
    memmove(lines->buffer, lines->buffer + lines->start, lines->end);
    lines->start = 0;
    size_t room = LONGEST_LINE - lines->end;
    size_t count = fread(lines->buffer + lines->end, 1, room < BLOCK ? room : BLOCK, lines->file);
    lines->end += count;
    lines->buffer[lines->end] = '\0';
    return count;
}

char *next_line(struct lines *lines)
{
    if (!lines->number)
        *lines->buffer = '\0';
    size_t length = 0;
    do
        length += strcspn(lines->buffer + lines->start + length, "\r\n");
    while (lines->start + length == lines->end && read_more(lines));

    char *line = lines->buffer + lines->start;
    bool has_ending = lines->start + length < lines->end;
    if (!has_ending && !length)
        return nullptr;
    bool completes_crlf = lines->ending == '\r' && *line == '\n';
    lines->number += !lines->number || (lines->ending && !completes_crlf);
    lines->is_cut = length == LONGEST_LINE;
    lines->ending = line[length];
    lines->has_nul |= has_ending && !lines->ending;
    line[length] = '\0';
    lines->start += length + has_ending;
    return line;
}
