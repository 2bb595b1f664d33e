/* Synthetic descriptions. hwloc reads them; this refuses those it would misread or choke on. */
#include <stdlib.h>
#include <string.h>

#include "discover/load.h"
#include "set/parse.h"

#define MOST_OBJECTS (8 * TOPOIDX_MAX_PUS)
#define INDEXES      "indexes="

struct outline {
    size_t width; /* of the level in hand, which is the PUs in the end */
    size_t objects;
};

/* hwloc ignores indexes that do not fit the level, and numbers it 0, 1, 2 without a word. */
static int check_indexes(const char *text, const char *list, size_t width, bool of_pus)
{
    size_t length = strcspn(list, " )"), count = 1, product = 1;
    bool is_list = strspn(list, DIGITS ",") == length, is_loops = memchr(list, '*', length);
    for (const char *at = list; at < list + length; at++) {
        unsigned long number = is_digit(*at) ? strtoul(at, NULL, 10) : 0;
        if (number > TOPOIDX_MAX_ID)
            return FAIL_TOKEN(TOPOIDX_ELIMIT, text, at, "past the largest id, 65535");
        if (at > list && at[-1] == '*' && product <= width)
            product *= number;
        count += *at == ',';
    }
    if (of_pus && ((is_list && count != width) || (is_loops && (!product || width % product))))
        return FAIL(TOPOIDX_EFORMAT, "the indexes do not number its %zu PUs", width);
    return 0;
}

/* Passes over "(...)" or "[...]". */
static int skip_brackets(const char *text, const char **at, size_t width)
{
    const char *end = strchr(*at, **at == '(' ? ')' : ']');
    if (!end)
        return FAIL_TOKEN(TOPOIDX_EFORMAT, text, *at, "the bracket is never closed");
    const char *indexes = memmem(*at, (size_t)(end - *at), INDEXES, strlen(INDEXES));
    *at = skip_blanks(end + 1);
    return indexes ? check_indexes(text, indexes + strlen(INDEXES), width, !**at && *end == ')')
                   : 0;
}

static int read_level(const char *text, const char **at, struct outline *outline)
{
    const struct hwloc_abilities *able = &tix_hwloc_abilities;
    const char *start = *at, *colon = start + strcspn(start, ":" BLANKS);
    bool typed = !is_digit(*start);
    if (typed && *colon != ':')
        return FAIL_TOKEN(TOPOIDX_EFORMAT, text, start,
                          "a level is a type and a count, as in core:8");
    char *end;
    unsigned long count = strtoul(typed ? colon + 1 : start, &end, 0);
    if (!count)
        return FAIL_TOKEN(TOPOIDX_EFORMAT, text, start, "a level needs a count of 1 or more");
    if (count > TOPOIDX_MAX_PUS || (outline->width *= count) > TOPOIDX_MAX_PUS)
        return FAIL(TOPOIDX_ELIMIT, "it has more PUs than the limit of %d", TOPOIDX_MAX_PUS);
    outline->objects += outline->width;
    *at = skip_blanks(end);
    if (!typed && !able->modern_synthetic)
        return FAIL_TOKEN(TOPOIDX_EUNSUPPORTED, text, start,
                          "hwloc 1.x reads this as another machine; give each level its type");
    if (!able->dies && starts_with_word(start, "die"))
        return FAIL_TOKEN(TOPOIDX_EUNSUPPORTED, text, start, "dies need hwloc 2.1 or later");
    return 0;
}

static int read_outline(const char *text, struct outline *outline)
{
    *outline = (struct outline){.width = 1};
    if (!*text)
        return FAIL(TOPOIDX_EFORMAT, "it is empty");
    for (const char *at = text; *at;) {
        if (*at == '[' && !tix_hwloc_abilities.modern_synthetic)
            return FAIL_TOKEN(TOPOIDX_EUNSUPPORTED, text, at,
                              "hwloc 1.x cannot attach nodes; write numa:1");
        outline->objects += *at == '[' ? outline->width : 0;
        TRY(*at == '(' || *at == '[' ? skip_brackets(text, &at, outline->width)
                                     : read_level(text, &at, outline));
        if (outline->objects > MOST_OBJECTS)
            return FAIL(TOPOIDX_ELIMIT, "it has more objects than the limit of %d", MOST_OBJECTS);
    }
    return 0;
}

static int load_synthetic(struct survey *survey, const void *description)
{
    if (hwloc_topology_set_synthetic(survey->topology, description) < 0 ||
        hwloc_topology_load(survey->topology) < 0)
        return FAIL(TOPOIDX_EFORMAT,
                    "hwloc %s does not take it; levels go from the largest to pu, as in \"pack:2 "
                    "numa:1 l3:1 core:8 pu:2\"",
                    tix_hwloc_abilities.name);
    return 0;
}

int tix_discover_synthetic(struct discovery *discovery, const char *description)
{
    TRY(tix_check_text_length(description, "description"));
    const char *start = skip_preamble(description);
    size_t length = trim_end(start, strlen(start));
    char *text;
    ALLOCATE(discovery->arena, text, length + 1);
    for (size_t i = 0; i < length; i++)
        text[i] = (char)(is_blank(start[i]) ? ' ' : start[i]);

    struct outline outline;
    TRY(read_outline(text, &outline));
    TRY(tix_load_and_survey(&(struct survey){.discovery = discovery}, load_synthetic, text));
    if (discovery->tree.objects[TREE_ROOT].pu_count != outline.width)
        return FAIL(TOPOIDX_EFORMAT, "the indexes give two PUs the same P#");
    return 0;
}
