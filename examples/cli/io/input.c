#include "io/input.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <topoidx.h>

#include "io/messages.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define NO_BREAK_SPACE  "\xc2\xa0"
#define NOT_TEXT        "it holds NUL bytes, so it is binary or UTF-16; save it as UTF-8 text"

void claim_standard_input(void)
{
    static bool claimed;
    if (claimed)
        die_of_usage(
            "standard input can serve for only one thing; give the other as a file or an argument");
    claimed = true;
}

bool names_standard_input(const char *path)
{
    return !strcmp(path, "-") || !strcmp(path, "/dev/stdin") || !strcmp(path, "/dev/fd/0");
}

const char *name_of_input(const char *path)
{
    return strcmp(path, "-") ? path : "standard input";
}

static size_t mark_length(const char *text)
{
    return strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) ? 0 : strlen(BYTE_ORDER_MARK);
}

char *read_whole(const char *path, size_t limit, size_t *size)
{
    bool is_standard = names_standard_input(path);
    FILE *file = is_standard ? stdin : fopen(path, "re");
    if (!file)
        die("%s: cannot open: %m", path);
    if (is_standard)
        claim_standard_input();
    char *data = must_have(calloc(limit + 1, 1)); /* pages that stay untouched cost nothing */
    *size = fread(data, 1, limit + 1, file);
    if (ferror(file))
        die("%s: cannot read: %m", name_of_input(path));
    if (*size > limit)
        die("%s: larger than the limit of %zu MiB", name_of_input(path), limit >> 20);
    if (!is_standard)
        fclose(file);
    return data;
}

char *read_text(const char *path)
{
    size_t size;
    char *text = read_whole(path, TOPOIDX_MAX_TEXT, &size);
    if (strlen(text) != size)
        die("%s: " NOT_TEXT, name_of_input(path));
    size_t mark = mark_length(text);
    memmove(text, text + mark, size + 1 - mark);
    /* Web pages and mail turn spaces into no-break ones. */
    char *kept = text;
    for (const char *at = text; *at; at++) {
        bool is_space = !strncmp(at, NO_BREAK_SPACE, strlen(NO_BREAK_SPACE));
        *kept++ = (char)(is_space ? ' ' : *at);
        at += is_space;
    }
    *kept = '\0';
    /* A CR ends a line by itself, and is a blank before LF. */
    for (char *at = text; (at = strchr(at, '\r')); at++)
        *at = at[1] == '\n' ? ' ' : '\n';
    return text;
}

char *read_line(size_t *number)
{
    static char line[TOPOIDX_MAX_TEXT + 1];
    static bool after_return;
    size_t length = 0;
    int c = getchar_unlocked();
    if (after_return && c == '\n')
        c = getchar_unlocked();
    ++*number;
    for (; c != EOF && c != '\n' && c != '\r'; c = getchar_unlocked()) {
        if (!c)
            die("standard input: " NOT_TEXT);
        if (length == TOPOIDX_MAX_TEXT)
            die("line %zu: longer than the limit of %d bytes", *number, TOPOIDX_MAX_TEXT);
        line[length++] = (char)c;
    }
    if (c == EOF && ferror(stdin))
        die("standard input: cannot read: %m");
    after_return = c == '\r';
    line[length] = '\0';
    return c == EOF && !length ? nullptr : line + mark_length(line);
}
