/* Reading ASCII, whatever locale the host program has set. */
#ifndef TOPOIDX_BASE_ASCII_H
#define TOPOIDX_BASE_ASCII_H

#include <stddef.h>

#define BLANKS     " \t\n\v\f\r"
#define DIGITS     "0123456789"
#define HEX_DIGITS "0123456789abcdefABCDEF"

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_blank(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool is_visible(char c)
{
    return c > ' ' && c <= '~';
}

static inline int to_lower(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static inline bool is_letter(char c)
{
    return to_lower(c) >= 'a' && to_lower(c) <= 'z';
}

static inline const char *skip_blanks(const char *at)
{
    while (is_blank(*at))
        at++;
    return at;
}

/* The length of text without the blanks at its end. */
static inline size_t trim_end(const char *text, size_t length)
{
    while (length && is_blank(text[length - 1]))
        length--;
    return length;
}

/* The text after a byte-order mark and blanks. */
static inline const char *skip_preamble(const char *at)
{
    bool marked = at[0] == '\xef' && at[1] == '\xbb' && at[2] == '\xbf';
    return skip_blanks(marked ? at + 3 : at);
}

static inline bool starts_with_word(const char *text, const char *word)
{
    while (*word && to_lower(*text) == to_lower(*word)) {
        text++;
        word++;
    }
    return !*word;
}

#endif
