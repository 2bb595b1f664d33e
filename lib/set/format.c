#include "set/format.h"

#include "set/set.h"

static constexpr unsigned HALF_BITS = 32;
static constexpr unsigned HALF_DIGITS = 8;

static char *render_list(struct text *text, const void *subject)
{
    const topoidx_set_t *set = subject;
    if (!set->end)
        return text->chunk;
    return put_list(text, text->chunk, set->words, set_first_word(set), set->end) - 1;
}

/* Masks are written in 32-bit halves, the highest first. */
static uint32_t half_at(const topoidx_set_t *set, size_t half)
{
    return (uint32_t)(set->words[half / 2] >> (half % 2 * HALF_BITS));
}

static size_t highest_half(const topoidx_set_t *set)
{
    return set->end ? 2 * (size_t)set->end - (half_at(set, 2 * (size_t)set->end - 1) ? 1 : 2) : 0;
}

static char *put_hex(char *at, uint32_t half, size_t digits)
{
    for (size_t i = digits; i-- > 0; half >>= 4)
        at[i] = "0123456789abcdef"[half & 0xf];
    return at + digits;
}

static char *put_hex_prefix(char *at)
{
    *at++ = '0';
    *at++ = 'x';
    return at;
}

static char *render_mask(struct text *text, const void *subject)
{
    size_t half = highest_half(subject);
    uint32_t top = half_at(subject, half);
    char *at = put_hex(put_hex_prefix(text->chunk), top, highest_bit(top | 1) / 4 + 1);
    while (half-- > 0)
        at = put_hex(text_make_room(text, at), half_at(subject, half), HALF_DIGITS);
    return at;
}

static char *render_kernel_mask(struct text *text, const void *subject)
{
    char *at = text->chunk;
    for (size_t half = highest_half(subject) + 1; half-- > 0;) {
        at = put_hex(text_make_room(text, at), half_at(subject, half), HALF_DIGITS);
        *at++ = ',';
    }
    return at - 1;
}

static char *render_hwloc_mask(struct text *text, const void *subject)
{
    char *at = text->chunk;
    for (size_t half = highest_half(subject) + 1; half-- > 0;) {
        uint32_t bits = half_at(subject, half);
        at = text_make_room(text, at);
        if (bits || half == 0)
            at = put_hex(put_hex_prefix(at), bits, bits ? HALF_DIGITS : 1);
        *at++ = ',';
    }
    return at - 1;
}

int topoidx_set_format(const topoidx_set_t *set, topoidx_format_t format, char *buf, size_t size)
{
    static text_renderer *const renderers[] = {[TOPOIDX_LIST] = render_list,
                                               [TOPOIDX_MASK] = render_mask,
                                               [TOPOIDX_KERNEL_MASK] = render_kernel_mask,
                                               [TOPOIDX_HWLOC_MASK] = render_hwloc_mask};
    if (!set)
        return FAIL_NULL("set");
    if ((size_t)format >= countof(renderers))
        return FAIL(TOPOIDX_EINVAL, "no set format %d", (int)format);
    return text_deliver(renderers[format], set, buf, size);
}

const char *tix_brief_list(struct brief_list *brief, const uint64_t *words, size_t first,
                           size_t end)
{
    static const char more[] = ",...";
    char list[sizeof brief->text + LONGEST_LIST_WORD] = "";
    char *at = list;
    for (size_t i = first; i < end && at <= list + sizeof brief->text; i++)
        at = put_list_word(at, i * WORD_BITS, i > first ? words[i - 1] : 0, words[i],
                           i + 1 < end ? words[i + 1] : 0);
    if (at == list)
        return "none";
    at[-1] = '\0';
    if (at > list + sizeof brief->text)
        memcpy(memrchr(list, ',', sizeof brief->text - sizeof more), more, sizeof more);
    return memcpy(brief->text, list, sizeof brief->text);
}
