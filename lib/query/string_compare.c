#include <string.h>

#include "query/string_format.h"
#include "set/parse.h"

/* Most fields are one id or range, and then `low` and `high` decide. */
struct id_list {
    uint32_t low, high;
    const char *list;
};

struct fields {
    unsigned present, scattered; /* by level */
    struct id_list of_level[FIELD_COUNT];
};

/* The level of a tag, or FIELD_COUNT. `at` is not at the end of its text. */
static ALWAYS_INLINE size_t level_of_tag(const char *at)
{
    size_t level = 0;
    while (level < FIELD_COUNT && memcmp(at, field_tags[level], TAG_LENGTH) != 0)
        level++;
    return level;
}

/* Reads an id or a range. Returns the text after it, or NULL. */
static ALWAYS_INLINE const char *read_range(const char *at, size_t *first, size_t *last)
{
    if (UNLIKELY(!is_digit(*at)))
        return nullptr;
    *last = *first = read_decimal(&at);
    if (*at == '-') {
        if (UNLIKELY(!is_digit(*++at)))
            return nullptr;
        *last = read_decimal(&at);
    }
    return LIKELY(*first <= *last && *last <= TOPOIDX_MAX_ID) ? at : nullptr;
}

static ALWAYS_INLINE const char *read_list(const char *at, struct id_list *field, bool *scattered)
{
    size_t low, high, first, last;
    field->list = at;
    at = read_range(at, &low, &high);
    if (UNLIKELY(!at))
        return nullptr;
    *scattered = *at == ',';
    while (UNLIKELY(*at == ',')) {
        if (!(at = read_range(at + 1, &first, &last)))
            return nullptr;
        low = first < low ? first : low;
        high = last > high ? last : high;
    }
    field->low = (uint32_t)low;
    field->high = (uint32_t)high;
    return at;
}

static inline int refuse(const char *text, const char *at, const char *cause)
{
    tix_blame_token(text, at, cause);
    tix_name_source("locality string");
    return TOPOIDX_EFORMAT;
}

/* Passes over PMIx's prefix, an empty field, or one from a later Open MPI. NULL for the rest. */
static NEVER_INLINE const char *skip_other_field(const char *text, const char *at)
{
    static const char prefix[] = "hwloc:";
    if (at == text && starts_with_word(at, prefix))
        return at + sizeof prefix - 2;
    if (*at == ':' || !*skip_blanks(at))
        return at;
    size_t tag = level_of_tag(at) < FIELD_COUNT ? TAG_LENGTH : 0;
    tag += strspn(at + tag, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    struct id_list unused;
    bool scattered;
    return tag ? read_list(at + tag, &unused, &scattered) : nullptr;
}

static ALWAYS_INLINE int read_fields(const char *text, struct fields *fields)
{
    unsigned present = fields->present = 0, scattered = fields->scattered = 0;
    const char *at = text ? text : "";
    while (*at) {
        const char *start = at;
        size_t level = level_of_tag(at);
        if (LIKELY(level < FIELD_COUNT) && LIKELY(at[TAG_LENGTH] < 'A')) {
            bool is_scattered = false;
            at = read_list(at + TAG_LENGTH, &fields->of_level[level], &is_scattered);
            if (UNLIKELY(present >> level & 1))
                return refuse(text, start, "a second field for the same level");
            present |= 1U << level;
            scattered |= (unsigned)is_scattered << level;
        } else {
            at = skip_other_field(text, at);
        }
        if (LIKELY(at && *at == ':'))
            at++;
        else if (!at || (*at && *(at = skip_blanks(at))))
            return refuse(text, start,
                          "a field is a tag and a list of ids up to " TEXT_OF(
                              TOPOIDX_MAX_ID) ", as in CR4-5");
    }
    fields->present = present;
    fields->scattered = scattered;
    return LIKELY(!text || at - text <= TOPOIDX_MAX_TEXT)
               ? 0
               : tix_check_text_length(text, "locality string");
}

/* Both lists have been read once, so they are well formed. */
static NEVER_INLINE bool lists_meet(const char *a, const char *b)
{
    struct draft ids;
    draft_init(&ids);
    size_t first = 0, last = 0;
    do {
        a = read_range(a, &first, &last);
        if (a)
            draft_add_range(&ids, first, last);
    } while (a && *a++ == ',');
    do {
        b = read_range(b, &first, &last);
        for (size_t at = b ? first / WORD_BITS : 1; b && at <= last / WORD_BITS; at++)
            if (draft_word(&ids, at) & range_in_word(first, last, at))
                return true;
    } while (b && *b++ == ',');
    return false;
}

static NEVER_INLINE int compare_any(const char *a, const char *b)
{
    struct fields left, right;
    TRY(read_fields(a, &left));
    TRY(read_fields(b, &right));
    unsigned shared = 0;
    FOR_EACH_BIT (level, left.present & right.present) {
        const struct id_list *one = &left.of_level[level], *other = &right.of_level[level];
        shared |= (unsigned)((one->low <= other->high) & (other->low <= one->high)) << level;
    }
    FOR_EACH_BIT (level, shared & (left.scattered | right.scattered))
        if (!lists_meet(left.of_level[level].list, right.of_level[level].list))
            shared &= ~(1U << level);
    return (int)shared | TOPOIDX_ON_NODE;
}

static ALWAYS_INLINE bool read_short_range(const char **at, size_t *first, size_t *last)
{
    *last = *first = read_short_id(at);
    if (*first != SIZE_MAX && **at == '-') {
        ++*at;
        *last = read_short_id(at);
    }
    return LIKELY(*last != SIZE_MAX && *first <= *last);
}

static ALWAYS_INLINE bool has_tag(const char *at, topoidx_level_t level)
{
    return LIKELY(at[0] == field_tags[level][0] && at[1] == field_tags[level][1]);
}

/* Passes over a field if it has this level's tag and one id or range. Returns whether it did. */
static ALWAYS_INLINE bool read_usual(const char **text, topoidx_level_t level, size_t *first,
                                     size_t *last)
{
    if (!has_tag(*text, level))
        return false;
    const char *at = *text + TAG_LENGTH;
    if (UNLIKELY(!read_short_range(&at, first, last) || *at != ':'))
        return false;
    *text = at + 1;
    return true;
}

/* The ids of a last field such as "NM0,4", or 0 if there is other text, or an id past 63. */
static ALWAYS_INLINE uint64_t read_usual_nodes(const char *at)
{
    if (!has_tag(at, TOPOIDX_NUMA))
        return 0;
    uint64_t nodes = 0;
    at += TAG_LENGTH - 1;
    for (size_t first, last, items = 0; items++ < WORD_BITS;) {
        at++;
        if (UNLIKELY(!read_short_range(&at, &first, &last) || last >= WORD_BITS))
            break;
        nodes |= (bit_of(last) << 1) - bit_of(first);
        if (*at != ',')
            return *at ? 0 : nodes;
    }
    return 0;
}

/*
 * Strings of the usual form are read side by side, and anything else sends both to compare_any.
 * compare-strings has a floor of 20, and is 10x without this.
 */
int topoidx_compare_strings(const char *a, const char *b)
{
    if (UNLIKELY(!a || !b))
        return compare_any(a, b);
    const char *left = a, *right = b;
    int shared = TOPOIDX_ON_NODE;
#pragma GCC unroll 6
    for (topoidx_level_t level = TOPOIDX_SOCKET; level >= TOPOIDX_PU; level--) {
        size_t first, last, other_first, other_last;
        if (read_usual(&left, level, &first, &last) &&
            read_usual(&right, level, &other_first, &other_last))
            shared |= ((first <= other_last) & (other_first <= last)) << level;
    }
    uint64_t nodes = read_usual_nodes(left), other_nodes = read_usual_nodes(right);
    if (UNLIKELY(!nodes || !other_nodes))
        return compare_any(a, b);
    return shared | (nodes & other_nodes ? TOPOIDX_ON_NUMA : 0);
}
