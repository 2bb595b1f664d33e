#include "discover/synthetic_indexes.h"

#include "discover/compat.h"
#include "set/parse.h"

#define VALUE_ENDS " )"

struct loop {
    size_t step, count;
};

static bool read_number(const char **at, size_t *number)
{
    const char *start = *at;
    *number = read_decimal(at);
    return *at > start;
}

/* As in 0,2,1,3. */
static bool is_list(const char *at, const char *end, size_t width)
{
    for (size_t count = 1, number; read_number(&at, &number); count++)
        if (at == end || *at++ != ',')
            return at == end && count == width && is_digit(end[-1]);
    return false;
}

static bool numbers_only_the_first_zero(const struct loop *loops, size_t count, size_t width)
{
    for (size_t object = 1; object < width; object++) {
        size_t i = 0;
        while (i < count && object / loops[i].step % loops[i].count == 0)
            i++;
        if (i == count)
            return false;
    }
    return true;
}

/* As in 2*4:1*2. The loop with a step of 1 may be left out. */
static bool is_loops(const char *at, const char *end, size_t width)
{
    struct loop loops[MOST_SYNTHETIC_PARTS + 1];
    size_t count = 0, product = 1, least_step = SIZE_MAX;
    do {
        struct loop *loop = &loops[count++];
        if (!read_number(&at, &loop->step) || *at++ != '*' || !read_number(&at, &loop->count) ||
            !loop->step || !loop->count || (product *= loop->count) > width)
            return false;
        least_step = loop->step < least_step ? loop->step : least_step;
    } while (at < end && count < MOST_SYNTHETIC_PARTS && *at++ == ':' && at < end);
    if (product < width)
        loops[count++] = (struct loop){1, least_step};
    return at == end && is_digit(end[-1]) && (product == width || product * least_step == width) &&
           numbers_only_the_first_zero(loops, count, width);
}

/* As in pack:core. */
static bool is_types(const char *at, const char *end, uint64_t types)
{
    for (; at <= end; at += strcspn(at, ":" VALUE_ENDS) + 1) {
        int key = tix_hwloc_type_key(at);
        if (key < 0 || !(types & bit_of((size_t)key)))
            return false;
        types &= ~bit_of((size_t)key);
    }
    return true;
}

int tix_check_indexes(const char *text, const char *list, size_t width, uint64_t types)
{
    const char *end = list + strcspn(list, VALUE_ENDS);
    for (const char *at = list; at < end; at++)
        if (read_decimal(&(const char *){at}) > TOPOIDX_MAX_ID)
            return FAIL_TOKEN(TOPOIDX_ELIMIT, text, at, PAST_MAX_ID);
    if (is_digit(*list) ? is_list(list, end, width) || is_loops(list, end, width)
                        : is_types(list, end, types))
        return 0;
    return FAIL(
        TOPOIDX_EFORMAT,
        "the indexes \"%.*s\" do not number their %zu objects; give a list such as 0,2,1,3, "
        "loops such as 2*2:1*2, or levels above the PUs such as core:pack",
        end - list < 40 ? (int)(end - list) : 40, list, width);
}
