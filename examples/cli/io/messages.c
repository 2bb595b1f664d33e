#include "io/messages.h"

#include <ctype.h>
#include <limits.h>
#include <locale.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <topoidx.h>
#include <wchar.h>

static constexpr int EXIT_USAGE = 2;

/* The length of the character at the start of a text, and its width or -1 if it is unprintable. */
static size_t measure(const char *text, int *width)
{
    /* Loading a locale takes longer than most commands, so only text that needs it does. */
    if (isascii(*text)) {
        *width = isprint(*text) ? 1 : -1;
        return 1;
    }
    setlocale(LC_CTYPE, "C.UTF-8");
    wchar_t character;
    size_t length = mbrtowc(&character, text, strnlen(text, MB_LEN_MAX), &(mbstate_t){});
    bool is_valid = length <= MB_LEN_MAX;
    *width = is_valid ? wcwidth(character) : -1;
    return is_valid ? length : 1;
}

void mask_unprintable(char *text)
{
    for (int width; *text;) {
        size_t length = measure(text, &width);
        if (width < 0)
            memset(text, '?', length);
        text += length;
    }
}

size_t width_on_screen(const char *text)
{
    size_t total = 0;
    for (int width; *text; total += width < 0 ? 0 : (size_t)width)
        text += measure(text, &width);
    return total;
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
