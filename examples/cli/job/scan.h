/* Walking along a line. Each function moves `at` only if it finds what it looks for. */
#ifndef CLI_JOB_SCAN_H
#define CLI_JOB_SCAN_H

#include <ctype.h>
#include <limits.h>
#include <string.h>

#include "job/job.h"

#define DECIMAL_DIGITS "0123456789"
#define HEX_DIGITS     DECIMAL_DIGITS "abcdefABCDEF"
#define ID_LIST        DECIMAL_DIGITS ",-"

/* A space in `words` stands for any blanks or none, and a hyphen for a word processor's dash too.
 */
static inline bool skip(const char **at, const char *words)
{
    const char *next = *at;
    for (; *words; words++) {
        if (*words == '-' && (!strncmp(next, "\u2013", 3) || !strncmp(next, "\u2014", 3)))
            next += 3;
        else if (*words != ' ' && *next++ != *words)
            return false;
        while (*words == ' ' && (*next == ' ' || *next == '\t'))
            next++;
    }
    *at = next;
    return true;
}

/* One that is too large reads as INT_MAX, which is past every limit. */
static inline bool scan_number(const char **at, int *number)
{
    if (!isdigit((unsigned char)**at))
        return false;
    for (*number = 0; isdigit((unsigned char)**at); ++*at)
        *number = *number >= INT_MAX / 10 ? INT_MAX : *number * 10 + (**at - '0');
    return true;
}

static inline struct span scan_run(const char **at, const char *characters)
{
    struct span run = {*at, strspn(*at, characters)};
    *at += run.length;
    return run;
}

static inline struct span span_between(const char *start, const char *end)
{
    return (struct span){start, (size_t)(end - start)};
}

#endif
