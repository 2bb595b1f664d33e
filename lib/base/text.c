#include "base/text.h"

#define NUMBER(a, b, c) {'0' + (a), '0' + (b), '0' + (c), (a) ? 0 : (b) ? 1 : 2}
#define TEN(a, b)                                                                                  \
    NUMBER(a, b, 0), NUMBER(a, b, 1), NUMBER(a, b, 2), NUMBER(a, b, 3), NUMBER(a, b, 4),           \
        NUMBER(a, b, 5), NUMBER(a, b, 6), NUMBER(a, b, 7), NUMBER(a, b, 8), NUMBER(a, b, 9)
#define HUNDRED(a)                                                                                 \
    TEN(a, 0), TEN(a, 1), TEN(a, 2), TEN(a, 3), TEN(a, 4), TEN(a, 5), TEN(a, 6), TEN(a, 7),        \
        TEN(a, 8), TEN(a, 9)

const char tix_decimals[1001][4] = {HUNDRED(0), HUNDRED(1), HUNDRED(2), HUNDRED(3), HUNDRED(4),
                                    HUNDRED(5), HUNDRED(6), HUNDRED(7), HUNDRED(8), HUNDRED(9)};

char *tix_text_flush(struct text *text, const char *end)
{
    size_t length = (size_t)(end - text->chunk);
    if (text->destination)
        memcpy(text->destination + text->flushed, text->chunk, length);
    text->flushed += length;
    return text->chunk;
}

static int check_room(size_t length, const char *buf, size_t size)
{
    if (!buf && size)
        return FAIL(TOPOIDX_EINVAL, "a NULL buffer must have size 0, not %zu", size);
    if (buf && length >= size)
        return FAIL(TOPOIDX_ENOSPACE, "the text needs %zu bytes, and the buffer has %zu",
                    length + 1, size);
    return 0;
}

int tix_text_deliver_long(struct text *text, const char *end, text_renderer *render,
                          const void *subject, char *buf, size_t size)
{
    tix_text_flush(text, end);
    size_t length = text->flushed;
    TRY(check_room(length, buf, size));
    if (buf) {
        text->flushed = 0;
        text->destination = buf;
        tix_text_flush(text, render(text, subject));
        buf[length] = '\0';
    }
    return (int)length;
}

int tix_copy_text(const char *source, size_t length, char *buf, size_t size)
{
    TRY(check_room(length, buf, size));
    if (buf) {
        memcpy(buf, source, length);
        buf[length] = '\0';
    }
    return (int)length;
}

void tix_mask_control_codes(char *text)
{
    for (unsigned char *at = (unsigned char *)text; *at; at++) {
        if (at[0] == 0xc2 && at[1] >= 0x80 && at[1] <= 0x9f)
            at[0] = at[1] = '?';
        else if (at[0] < ' ' || at[0] == 0x7f)
            at[0] = '?';
    }
}
