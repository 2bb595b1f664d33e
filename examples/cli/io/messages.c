#include "io/messages.h"

#include <locale.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <topoidx.h>
#include <wchar.h>
#include <wctype.h>

#define EXIT_USAGE 2

static void mask_unprintable(char *text)
{
    for (size_t left = strlen(text); left;) {
        mbstate_t state = {0};
        wchar_t character = (unsigned char)*text;
        size_t length = 1;
        /* Loading a locale takes longer than most commands, so only text that needs it does. */
        if (character > 0x7f) {
            setlocale(LC_CTYPE, "C.UTF-8");
            length = mbrtowc(&character, text, left, &state);
        }
        if (length > left || !iswprint((wint_t)character))
            memset(text, '?', length = length > left ? 1 : length);
        text += length;
        left -= length;
    }
}

static char *__attribute__((format(printf, 1, 0))) make_printable(const char *format,
                                                                  va_list values)
{
    char *text;
    if (vasprintf(&text, format, values) < 0) {
        fputs("topoidx: out of memory\n", stderr);
        _Exit(EXIT_FAILURE);
    }
    mask_unprintable(text);
    return text;
}

char *printable(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *text = make_printable(format, values);
    va_end(values);
    return text;
}

static void __attribute__((format(printf, 1, 0))) say(const char *format, va_list values)
{
    char *text = make_printable(format, values);
    fflush(stdout);
    fprintf(stderr, "topoidx: %s\n", text);
    free(text);
}

#define SAY(format)                                                                                \
    do {                                                                                           \
        va_list values;                                                                            \
        va_start(values, format);                                                                  \
        say(format, values);                                                                       \
        va_end(values);                                                                            \
    } while (0)

void note(const char *format, ...)
{
    SAY(format);
}

void die(const char *format, ...)
{
    SAY(format);
    _Exit(EXIT_FAILURE);
}

void die_of_usage(const char *format, ...)
{
    SAY(format);
    fputs("Try 'topoidx --help'.\n", stderr);
    _Exit(EXIT_USAGE);
}

void check_output(void)
{
    if (ferror(stdout))
        die("cannot write the output: %m");
}

void flush_output(void)
{
    fflush(stdout);
    check_output();
}

void leave(int status)
{
    flush_output();
    _Exit(status);
}

int must(int result)
{
    if (result < 0)
        die("%s", topoidx_last_error());
    return result;
}

void *must_have(void *memory)
{
    if (!memory)
        die("out of memory");
    return memory;
}
