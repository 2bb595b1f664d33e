/* Reading sets from text. */
#ifndef TOPOIDX_SET_PARSE_H
#define TOPOIDX_SET_PARSE_H

#include "base/ascii.h"
#include "set/draft.h"

[[nodiscard]] int tix_parse_list(const char *text, topoidx_set_t *set);
[[nodiscard]] int tix_parse_mask(const char *text, struct draft *ids);

/* Refuses text past TOPOIDX_MAX_TEXT, without reading all of it. */
[[nodiscard]] int tix_check_text_length(const char *text, const char *what);

/* Sets an error that quotes the token at `token`, with its position in `text` and the cause. */
COLD void tix_blame_token(const char *text, const char *token, const char *cause);

#define FAIL_TOKEN(code, text, token, cause) (tix_blame_token(text, token, cause), (code))

#define PAST_MAX_ID "past the largest id, " TEXT_OF(TOPOIDX_MAX_ID)

/* Reads digits at *at. A number past TOPOIDX_MAX_ID comes back as some number past it. */
static ALWAYS_INLINE size_t read_decimal(const char **at)
{
    const unsigned char *next = (const unsigned char *)*at;
    size_t number = 0;
    for (size_t digit; (digit = (size_t)*next - '0') < 10 && number <= TOPOIDX_MAX_ID; next++)
        number = number * 10 + digit;
    *at = (const char *)next;
    return number;
}

constexpr size_t SHORT_ID_END = 10000;

/* A number of one to four digits, or SIZE_MAX. Unrolled, it is the faster where ids are short. */
static ALWAYS_INLINE size_t read_short_id(const char **at)
{
    const unsigned char *digits = (const unsigned char *)*at;
    size_t id = (size_t)digits[0] - '0', digit;
    if (UNLIKELY(id > 9))
        return SIZE_MAX;
    size_t length = 1;
    for (; length < 4 && (digit = (size_t)digits[length] - '0') < 10; length++)
        id = id * 10 + digit;
    *at += length;
    return id;
}

#endif
