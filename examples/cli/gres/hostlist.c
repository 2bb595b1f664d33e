#include "gres/hostlist.h"

#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "gres/growing.h"
#include "gres/parsing.h"

#define SEPARATORS   ", \t"
#define MOST_DIGITS  18
#define LONGEST_NAME 63 /* each length of a name's start is one bit of a word */

struct range {
    unsigned long long first, last;
    size_t width; /* shorter numbers are padded with zeros */
};

static const char *read_number(const char *at, unsigned long long *number)
{
    size_t digits = strspn(at, DIGITS);
    *number = strtoull(at, nullptr, 10);
    return digits && digits <= MOST_DIGITS ? at + digits : nullptr;
}

/* Returns the ',' or ']' after the range, or NULL. */
static const char *read_range(const char *start, struct range *range)
{
    const char *at = read_number(start, &range->first);
    if (!at)
        return nullptr;
    range->width = (size_t)(at - start);
    range->last = range->first;
    if (*at == '-')
        at = read_number(at + 1, &range->last);
    return at && (*at == ',' || *at == ']') && range->first <= range->last ? at : nullptr;
}

bool hostlist_is_valid(const char *list)
{
    for (const char *at = list; (at = strpbrk(at, "[]")); at++) {
        struct range range;
        if (*at == ']')
            return false;
        while (at && *at != ']')
            at = read_range(at + 1, &range);
        if (!at)
            return false;
    }
    return true;
}

static uint64_t advance_by_range(const char *name, uint64_t matched, const struct range *range)
{
    uint64_t after = 0;
    for (; matched; matched &= matched - 1) {
        const char *start = name + __builtin_ctzll(matched);
        unsigned long long number = 0;
        for (size_t digits = 1; digits <= MOST_DIGITS && isdigit((unsigned char)start[digits - 1]);
             digits++) {
            number = number * 10 + (unsigned)(start[digits - 1] - '0');
            bool padded_alike = digits == range->width || (digits > range->width && *start != '0');
            if (padded_alike && number >= range->first && number <= range->last)
                after |= UINT64_C(1) << (start + digits - name);
        }
    }
    return after;
}

static uint64_t advance_by_character(const char *name, uint64_t matched, char character)
{
    uint64_t after = 0;
    for (; matched; matched &= matched - 1)
        if (name[__builtin_ctzll(matched)] == character)
            after |= (matched & -matched) << 1;
    return after;
}

bool hostlist_has(const char *list, const char *name)
{
    size_t length = strlen(name);
    uint64_t matched = 1; /* bit n: the pattern so far can spell the name's first n characters */
    for (const char *at = list; at && length && length <= LONGEST_NAME; at++) {
        if (strchr(SEPARATORS, *at)) {
            if (matched >> length & 1 || !*at)
                return matched >> length & 1;
            matched = 1;
        } else if (*at == '[') {
            uint64_t after = 0;
            struct range range;
            while (*at != ']' && (at = read_range(at + 1, &range)))
                after |= advance_by_range(name, matched, &range);
            if (!at)
                break;
            matched = after;
        } else {
            matched = advance_by_character(name, matched, *at);
        }
    }
    return false;
}

struct expansion {
    struct names *names;
    char name[256];
};

/* Spells the rest of one pattern after the name's first bytes. Returns its end, or NULL. */
static const char *expand(struct expansion *expansion, size_t length, const char *at)
{
    struct names *names = expansion->names;
    size_t plain = strcspn(at, "[" SEPARATORS);
    if (length + plain >= sizeof expansion->name || names->count == MOST_NAMES)
        return nullptr;
    memcpy(expansion->name + length, at, plain);
    length += plain;
    at += plain;
    if (*at != '[') {
        *APPEND(names->list, names->count) = must_have(strndup(expansion->name, length));
        return at;
    }
    const char *rest = strchr(at, ']') + 1, *end = nullptr;
    for (struct range range; *at != ']' && (at = read_range(at + 1, &range));) {
        for (unsigned long long number = range.first; number <= range.last; number++) {
            int digits = snprintf(expansion->name + length, sizeof expansion->name - length,
                                  "%0*llu", (int)range.width, number);
            if (!(end = expand(expansion, length + (size_t)digits, rest)))
                return nullptr;
        }
    }
    return end;
}

bool hostlist_expand(const char *list, struct names *names)
{
    struct expansion expansion = {.names = names};
    while (list && *(list += strspn(list, SEPARATORS)))
        list = expand(&expansion, 0, list);
    return list;
}

void free_names(struct names *names)
{
    for (size_t i = 0; i < names->count; i++)
        free(names->list[i]);
    free(names->list);
}
