/* Writing text into a caller's buffer: all of it, or none. */
#ifndef TOPOIDX_BASE_TEXT_H
#define TOPOIDX_BASE_TEXT_H

#include <stddef.h>
#include <string.h>

#include "base/compiler.h"
#include "base/error.h"

constexpr size_t TEXT_CHUNK = 8192;
constexpr size_t TEXT_STEP = 512; /* what may be written after one text_make_room */

/* Text grows in a chunk on the stack. A full one is counted, and copied if there is room. */
struct text {
    size_t flushed;
    char *destination;
    char chunk[TEXT_CHUNK + TEXT_STEP];
};

/* Writes from text->chunk on and returns the end. It may be run twice. */
typedef char *text_renderer(struct text *text, const void *subject);

/* Three digits for each number below 1000, then how many of them are leading zeros. */
[[gnu::visibility("hidden")]] extern const char tix_decimals[1001][4];

char *tix_text_flush(struct text *text, const char *end);
int tix_text_deliver_long(struct text *text, const char *end, text_renderer *render,
                          const void *subject, char *buf, size_t size);

/* Gives text that is already made to the caller, by the same rules as text_deliver. */
int tix_copy_text(const char *source, size_t length, char *buf, size_t size);

/* Puts '?' for each byte that a terminal or a log could take as a command, in ASCII or UTF-8. */
void tix_mask_control_codes(char *text);

static inline char *text_make_room(struct text *text, char *at)
{
    return LIKELY(at < text->chunk + TEXT_CHUNK) ? at : tix_text_flush(text, at);
}

/* Writes up to three spare bytes past the number, which is faster than writing fewer. */
static ALWAYS_INLINE char *put_decimal(char *at, size_t number)
{
    if (number < 1000) {
        size_t zeros = (unsigned char)tix_decimals[number][3];
        memcpy(at, (const char *)tix_decimals + 4 * number + zeros, 4);
        return at + 3 - zeros;
    }
    unsigned thousands = (unsigned)number / 1000;
    if (UNLIKELY(thousands >= 10))
        *at++ = tix_decimals[thousands][1];
    *at = tix_decimals[thousands][2];
    memcpy(at + 1, tix_decimals[number - thousands * (size_t)1000], 4);
    return at + 4;
}

/* Renders a subject, and returns what a public call that writes text returns. */
static ALWAYS_INLINE int text_deliver(text_renderer *render, const void *subject, char *buf,
                                      size_t size)
{
    struct text text;
    text.flushed = 0;
    text.destination = nullptr;
    const char *end = render(&text, subject);
    size_t length = (size_t)(end - text.chunk);
    if (UNLIKELY(text.flushed || length >= size || !buf))
        return tix_text_deliver_long(&text, end, render, subject, buf, size);
    memcpy(buf, text.chunk, length);
    buf[length] = '\0';
    return (int)length;
}

#endif
