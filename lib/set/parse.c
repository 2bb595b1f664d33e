#include "set/parse.h"

#include <string.h>

static constexpr size_t LONGEST_QUOTE = 40;

static bool continues_character(char c)
{
    return ((unsigned char)c & 0xc0) == 0x80;
}

void tix_blame_token(const char *text, const char *token, const char *cause)
{
    size_t position = 1;
    for (const char *at = text; at < token; at++)
        position += !continues_character(*at);
    if (!*token) {
        tix_set_error("the text ends at position %zu: %s", position, cause);
        return;
    }
    size_t length = 1 + strcspn(token + 1, BLANKS ",]})");
    const char *more = length > LONGEST_QUOTE ? "..." : "";
    if (length > LONGEST_QUOTE)
        for (length = LONGEST_QUOTE; length > 1 && continues_character(token[length]);)
            length--;
    tix_set_error("\"%.*s%s\" at position %zu: %s", (int)length, token, more, position, cause);
}

int tix_check_text_length(const char *text, const char *what)
{
    if (strnlen(text, TOPOIDX_MAX_TEXT + 1) > TOPOIDX_MAX_TEXT)
        return FAIL(TOPOIDX_ELIMIT, "the %s is longer than the limit of %d bytes", what,
                    TOPOIDX_MAX_TEXT);
    return 0;
}

static NEVER_INLINE int parse_mask(topoidx_set_t *set, const char *text, topoidx_format_t format)
{
    if ((unsigned)format > TOPOIDX_HWLOC_MASK)
        return FAIL(TOPOIDX_EINVAL, "no set format %d", (int)format);
    struct draft ids;
    TRY(tix_parse_mask(text, &ids));
    return draft_commit(&ids, set);
}

int topoidx_set_parse(topoidx_set_t *set, const char *text, topoidx_format_t format)
{
    if (UNLIKELY(!set || !text))
        return FAIL_NULL("set and text");
    return format == TOPOIDX_LIST ? tix_parse_list(text, set) : parse_mask(set, text, format);
}
