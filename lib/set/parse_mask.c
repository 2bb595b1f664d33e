/* Hexadecimal masks: taskset's one number, the kernel's 32-bit words, and hwloc's. */
#include <string.h>

#include "set/parse.h"

static constexpr unsigned GROUP_DIGITS = 8;
static constexpr unsigned GROUP_BITS = 32;

static const char as_list[] = "this looks like a list or several masks, not one mask";

/* Each digit's value plus one, and zero for anything else. */
static const uint8_t hex_ordinals[256] = {['0'] = 1,  2,  3,          4,  5,  6,  7,  8,
                                          9,          10, ['A'] = 11, 12, 13, 14, 15, 16,
                                          ['a'] = 11, 12, 13,         14, 15, 16};

/* Returns how many digits there are, and gives the value of the last eight. */
static size_t read_digits(const char *text, uint64_t *value)
{
    size_t count = 0;
    uint64_t bits = 0;
    for (unsigned ordinal; (ordinal = hex_ordinals[(unsigned char)text[count]]); count++)
        bits = bits * 16 + ordinal - 1;
    *value = bits & UINT32_MAX;
    return count;
}

static bool has_prefix(const char *at)
{
    return at[0] == '0' && to_lower(at[1]) == 'x';
}

static int refuse_stray(const char *text, const char *group, const char *at)
{
    const char *cause = "not a hexadecimal mask";
    if (*at == '.')
        cause = "an infinite mask; give the CPUs themselves";
    else if (at > group && strspn(group, DIGITS) == (size_t)(at - group) && strchr("- ", *at))
        cause = as_list;
    return FAIL_TOKEN(TOPOIDX_EFORMAT, text, group, cause);
}

/* Adds digits whose last one stands for ids from `base` on. `bits` is what the last eight say. */
static int add_digits(const char *text, const char *group, const char *digits, size_t count,
                      uint64_t bits, size_t base, struct draft *ids)
{
    for (;; base += GROUP_BITS) {
        if (bits && base > TOPOIDX_MAX_ID)
            return FAIL_TOKEN(TOPOIDX_ELIMIT, text, group, PAST_MAX_ID);
        if (base <= TOPOIDX_MAX_ID)
            draft_add_word(ids, base / WORD_BITS, bits << (base % WORD_BITS));
        if (count <= GROUP_DIGITS)
            return 0;
        count -= GROUP_DIGITS;
        bits = 0;
        for (size_t i = count > GROUP_DIGITS ? count - GROUP_DIGITS : 0; i < count; i++)
            bits = bits << 4 | (hex_ordinals[(unsigned char)digits[i]] - 1U);
    }
}

/* Why one of several comma-parted groups could be read in two ways, or NULL if it cannot. */
static const char *doubt(const char *group, size_t digits, bool first, bool last, bool as_hwloc)
{
    if (!digits)
        return as_hwloc && !first && !last
                   ? nullptr
                   : "an empty word, which the kernel and hwloc read differently";
    if (as_hwloc && !has_prefix(group))
        return "words with and without 0x in one mask";
    if (digits > GROUP_DIGITS)
        return "a word of more than eight digits: several masks, not one";
    if (digits == GROUP_DIGITS || (first && !as_hwloc))
        return nullptr;
    if (!as_hwloc)
        return as_list;
    if (last && digits == 1 && group[2] == '0')
        return nullptr;
    return "several masks to Slurm, but one to hwloc; give one mask, or eight digits a word";
}

int tix_parse_mask(const char *text, struct draft *ids)
{
    TRY(tix_check_text_length(text, "mask"));
    const char *start = skip_preamble(text);
    const char *end = start + trim_end(start, strlen(start));
    size_t groups = 1;
    bool as_hwloc = false;
    const char *empty = nullptr;
    for (const char *comma = start; (comma = strchr(comma, ',')); comma++) {
        groups++;
        as_hwloc = as_hwloc || has_prefix(skip_blanks(comma + 1));
        empty = !empty && comma[1] == ',' ? comma : empty;
    }
    if (empty && !as_hwloc)
        return FAIL_TOKEN(TOPOIDX_EFORMAT, text, empty, doubt(empty, 0, false, false, false));
    if (groups > 1 && strpbrk(start, "ABCDEFX"))
        return FAIL_TOKEN(
            TOPOIDX_EFORMAT, text, start,
            "several masks, as Slurm writes them: neither hwloc nor the kernel prints capitals");
    draft_init(ids);
    const char *group = start;
    for (size_t left = groups; left-- > 0;) {
        const char *digits = has_prefix(group) ? group + 2 : group;
        uint64_t bits;
        size_t count = read_digits(digits, &bits);
        const char *after = skip_blanks(digits + count);
        if (left ? *after != ',' : after < end)
            return refuse_stray(text, group, digits + count);
        if (!count && (digits != group || groups == 1))
            return FAIL_TOKEN(TOPOIDX_EFORMAT, text, group, "a mask needs digits");
        const char *cause =
            groups > 1 ? doubt(group, count, group == start, !left, as_hwloc) : nullptr;
        if (cause)
            return FAIL_TOKEN(TOPOIDX_EFORMAT, text, group, cause);
        TRY(add_digits(text, group, digits, count, bits, left * GROUP_BITS, ids));
        group = left ? skip_blanks(after + 1) : end;
    }
    return 0;
}
