/* Lists such as "0-3,8", in the spellings that tools print and people type. */
#include <string.h>

#include "set/parse.h"

static constexpr size_t KERNEL_WORD_DIGITS = 8;

static const char as_kernel_mask[] = "this looks like a kernel mask: choose the format "
                                     "kernel-mask, or list ids with no leading zero";

struct reader {
    const char *text;
    const char *at;
    const char *item; /* where the item being read starts */
};

static COLD int refuse(const struct reader *reader, const char *token, const char *cause)
{
    return FAIL_TOKEN(TOPOIDX_EFORMAT, reader->text, token, cause);
}

static bool is_unicode_dash(const char *at)
{
    /* U+2010 to U+2015, and the minus sign U+2212. */
    return at[0] == '\xe2' && ((at[1] == '\x80' && (unsigned char)at[2] - 0x90U <= 5) ||
                               (at[1] == '\x88' && at[2] == '\x92'));
}

static bool is_kernel_word(const char *at)
{
    return strspn(at, HEX_DIGITS) == KERNEL_WORD_DIGITS;
}

/*
 * The kernel pads a mask with zeros to the machine's width, and puts a comma before each eight
 * digits: 03, 0003, ff,ffffffff. It prints 08,010 on no machine, so that is a list.
 */
static bool is_kernel_mask(const char *text)
{
    size_t digits = strspn(text, HEX_DIGITS);
    const char *at = text + digits;
    while (*at == ',' && is_kernel_word(at + 1))
        at += 1 + KERNEL_WORD_DIGITS;
    return digits && digits <= KERNEL_WORD_DIGITS && !*skip_blanks(at) &&
           (at > text + digits || (digits > 1 && *text == '0'));
}

/* Says what the text looks like, where reading stopped at something that is not part of a list. */
static COLD int refuse_stray(const struct reader *reader)
{
    const char *at = reader->at, *item = reader->item, *whole = skip_preamble(reader->text);
    size_t hex = strspn(item, HEX_DIGITS);
    if (is_unicode_dash(at))
        return refuse(reader, item, "an en dash or the like, as documents have; type a plain '-'");
    if (is_kernel_word(item) && strchr(whole, ','))
        return refuse(reader, item, as_kernel_mask);
    if (starts_with_word(item, "0x") || (item == whole && hex && !*skip_blanks(item + hex)))
        return refuse(reader, item, "this looks like a hexadecimal mask, not a list");
    if (starts_with_word(item, "all") && !is_letter(item[3]))
        return refuse(reader, item, "a set belongs to no machine, so list its ids");
    if (at == item && is_letter(*at))
        return refuse(reader, item, "a word or label; give the ids alone");
    if (is_letter(*at))
        return refuse(reader, item, "letters in a number");
    if (*at == '-' && at == item)
        return refuse(reader, item,
                      is_digit(at[1]) ? "an id cannot be negative" : "a range needs a start");
    if (*at == ',')
        return refuse(reader, at, "a comma with no id before it");
    if (*at && strchr("[{(", *at))
        return refuse(reader, at, "a bracket inside a list: several sets, not one");
    if (*at && strchr("]})", *at))
        return refuse(reader, at, "a closing bracket with no opening one to match");
    return refuse(reader, item, "not a list; ids and ranges are parted by commas, as in 0-3,8");
}

static int read_id(struct reader *reader, size_t *id)
{
    const char *start = reader->at;
    *id = read_decimal(&reader->at);
    if (is_kernel_word(start) && (*start == '0' || (*id > TOPOIDX_MAX_ID && start[8] == ',')))
        return refuse(reader, start, as_kernel_mask);
    if (*id > TOPOIDX_MAX_ID)
        return FAIL_TOKEN(TOPOIDX_ELIMIT, reader->text, reader->item, PAST_MAX_ID);
    return 0;
}

/* Reads the number after `sign`, if that sign comes next. Returns whether it did. */
static int read_after(struct reader *reader, char sign, size_t *number, const char *lack)
{
    const char *next = skip_blanks(reader->at);
    if (*next != sign)
        return 0;
    reader->at = skip_blanks(next + 1);
    if (!is_digit(*reader->at))
        return refuse(reader, reader->item, lack);
    TRY(read_id(reader, number));
    return 1;
}

/* Adds the first `used` of each `group` ids. Small groups go a word at a time, or a long text of
 * ranges such as 0-65535:2 would take seconds. */
static void add_groups(struct draft *ids, size_t first, size_t last, size_t used, size_t group)
{
    if (group >= WORD_BITS) {
        for (size_t id = first; used && id <= last; id += group)
            draft_add_range(ids, id, id + used - 1 < last ? id + used - 1 : last);
        return;
    }
    uint64_t pattern = 0;
    size_t period = 0;
    for (; period + group <= WORD_BITS; period += group)
        pattern |= (bit_of(used) - 1) << period;
    for (size_t id = first; id <= last; id += period) {
        uint64_t bits = pattern & range_in_word(0, last - id, 0);
        size_t shift = id % WORD_BITS;
        draft_add_word(ids, id / WORD_BITS, bits << shift);
        if (shift && bits >> (WORD_BITS - shift))
            draft_add_word(ids, id / WORD_BITS + 1, bits >> (WORD_BITS - shift));
    }
}

/* Reads what may follow a range: taskset's ":stride" or the kernel's ":used/group". */
static int add_range(struct reader *reader, struct draft *ids, size_t first, size_t last)
{
    if (last < first)
        return refuse(reader, reader->item, "the range runs backwards");
    size_t used = 0, group = 0;
    int stepped = read_after(reader, ':', &used, "a stride needs a number after ':'");
    TRY(stepped);
    if (!stepped) {
        draft_add_range(ids, first, last);
        return 0;
    }
    int grouped = read_after(reader, '/', &group, "a group needs its size after '/'");
    TRY(grouped);
    if (!grouped) {
        group = used;
        used = 1;
    }
    if (!group)
        return refuse(reader, reader->item, "a stride or group of zero");
    if (used > group)
        return refuse(reader, reader->item, "more ids are used than the group holds");
    add_groups(ids, first, last, used, group);
    return 0;
}

static int read_item(struct reader *reader, struct draft *ids)
{
    size_t first, last = 0;
    TRY(read_id(reader, &first));
    int ranged = read_after(reader, '-', &last, "the range has no end");
    TRY(ranged);
    if (ranged)
        return add_range(reader, ids, first, last);
    draft_add(ids, first);
    return 0;
}

/* Reads items up to the end of the text or the `closer`, from reader->at on. */
static int read_items(struct reader *reader, struct draft *ids, char closer)
{
    for (;;) {
        reader->item = reader->at = skip_blanks(reader->at);
        if (!is_digit(*reader->at))
            return !*reader->at || *reader->at == closer ? 0 : refuse_stray(reader);
        TRY(read_item(reader, ids));
        const char *next = skip_blanks(reader->at);
        if (*next == ',')
            reader->at = next + 1;
        else if (next == reader->at && *next && *next != closer)
            return refuse_stray(reader);
    }
}

static char closer_of(char bracket)
{
    static const char pairs[] = "[]{}()";
    for (const char *pair = pairs; *pair; pair += 2)
        if (*pair == bracket)
            return pair[1];
    return '\0';
}

static int read_any_spelling(const char *text, struct draft *ids)
{
    TRY(tix_check_text_length(text, "list"));
    const char *opening = skip_preamble(text);
    char closer = closer_of(*opening);
    struct reader reader = {.text = text, .at = skip_blanks(closer ? opening + 1 : opening)};
    if (is_kernel_mask(opening))
        return refuse(&reader, opening, as_kernel_mask);
    /* A shell loop leaves its comma at either end. */
    if (*reader.at == ',' && is_digit(*skip_blanks(reader.at + 1)))
        reader.at++;
    TRY(read_items(&reader, ids, closer));
    if (!closer)
        return 0;
    if (*reader.at != closer)
        return refuse(&reader, opening, "the bracket is never closed");
    const char *rest = skip_blanks(reader.at + 1);
    if (!*rest)
        return 0;
    const char *second = strpbrk(rest, "[{(");
    return second ? refuse(&reader, second, "several sets, not one")
                  : refuse(&reader, rest, "text after the closing bracket");
}

static NEVER_INLINE int parse_any(const char *text, topoidx_set_t *set)
{
    struct draft ids;
    draft_init(&ids);
    TRY(read_any_spelling(text, &ids));
    return draft_commit(&ids, set);
}

/* Sets the bits between each start and the next number: numbers 2 and 5, start 2, gives 2-5. */
static inline uint64_t fill_ranges(uint64_t numbers, uint64_t starts)
{
    /* Adding one just above a start carries through the gap, and so flips all of it. */
    uint64_t gaps = ~numbers;
    return numbers | ((gaps + (starts << 1)) ^ gaps);
}

/*
 * Reads rising lists as programs write them, and leaves all else to parse_any, with which
 * parse-list is 0.5x; its floor is 3.
 *
 * No processor can predict whether a comma or a dash comes next, so nothing branches on that. For
 * "2-5,9" the loop only notes two bitmaps, and the range is filled in when the word is done:
 *
 *     id        9 8 7 6 5 4 3 2 1 0
 *     numbers   1 0 0 0 1 0 0 1 0 0    each number in the text
 *     starts    0 0 0 0 0 0 0 1 0 0    those before a dash
 *     filled    1 0 0 0 1 1 1 1 0 0
 */
int tix_parse_list(const char *text, topoidx_set_t *set)
{
    if (UNLIKELY(text[0] == '0' && is_digit(text[1])))
        return parse_any(text, set); /* it may be a kernel mask */
    uint64_t words[SHORT_ID_END / WORD_BITS + 1];
    uint64_t numbers = 0, starts = 0, after_dash = 0; /* the last is 0 or 1 */
    size_t word = 0, least = 0;
    const char *at = text;
    for (;; at++) {
        size_t id = read_short_id(&at);
        if (UNLIKELY(id == SIZE_MAX) || UNLIKELY(id < least))
            return parse_any(text, set);
        least = id + 1;
        if (UNLIKELY(id / WORD_BITS != word)) {
            /* "60-200" fills word 0 to its end and all of 1 and 2, then goes on as "192-200". */
            words[word++] = fill_ranges(numbers, starts);
            while (word < id / WORD_BITS)
                words[word++] = after_dash ? ALL_BITS : 0;
            numbers = starts = after_dash & (id % WORD_BITS != 0);
        }
        numbers |= bit_of(id);
        /* 0 for a comma and 1 for a dash. Anything else, or the second dash of "1-2-3", ends it. */
        uint64_t separator = (uint64_t)(unsigned char)*at - ',';
        if (UNLIKELY(separator > 1 - after_dash))
            break;
        after_dash = separator;
        starts |= after_dash << (id % WORD_BITS);
    }
    if (UNLIKELY(*at && (*at != '\n' || at[1])))
        return parse_any(text, set);
    words[word] = fill_ranges(numbers, starts);
    return word ? tix_set_assign(set, words, 0, word + 1) : set_assign_word(set, words[0]);
}
