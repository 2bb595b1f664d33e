/* Synthetic descriptions. hwloc reads them; this refuses those it would misread or choke on. */
#include <string.h>

#include "discover/load.h"
#include "discover/synthetic_indexes.h"
#include "set/parse.h"

#define MOST_OBJECTS (8 * TOPOIDX_MAX_PUS)
#define INDEXES      "indexes="

/* hwloc compares each object's cpuset with each of its siblings'. This much takes it a second. */
static constexpr uint64_t MOST_WORK = UINT64_C(1)
                                      << 36; /* the largest count, times the PUs squared */

struct outline {
    size_t width; /* of the level in hand, which is the PUs in the end */
    size_t objects, nodes, largest_count;
    size_t all_nodes; /* 0 in the first pass, which counts them */
    uint64_t types;   /* of the levels so far, but for the PUs */
};

/* Passes over "(...)" or "[...]". */
static int skip_brackets(const char *text, const char **at, const struct outline *outline)
{
    const char *end = strchr(*at, **at == '(' ? ')' : ']');
    if (!end)
        return FAIL_TOKEN(TOPOIDX_EFORMAT, text, *at, "the bracket is never closed");
    const char *indexes = memmem(*at, (size_t)(end - *at), INDEXES, strlen(INDEXES));
    size_t width = *end == ')' ? outline->width : outline->all_nodes;
    *at = skip_blanks(end + 1);
    return indexes && width
               ? tix_check_indexes(text, indexes + strlen(INDEXES), width, outline->types)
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
    const char *digits = typed ? skip_blanks(colon + 1) : start, *end = digits;
    size_t count = read_decimal(&end);
    if (!count || *digits == '0')
        return FAIL_TOKEN(TOPOIDX_EFORMAT, text, start,
                          "a level needs a count of 1 or more, with no leading zero");
    if (starts_with_word(start, "mem"))
        return FAIL_TOKEN(TOPOIDX_EFORMAT, text, start, "a memory-side cache is not a level");
    if (count > TOPOIDX_MAX_PUS || (outline->width *= count) > TOPOIDX_MAX_PUS)
        return FAIL(TOPOIDX_ELIMIT, "it has more PUs than the limit of %d", TOPOIDX_MAX_PUS);
    outline->objects += outline->width;
    outline->largest_count = count > outline->largest_count ? count : outline->largest_count;
    int key = typed ? tix_hwloc_type_key(start) : -1;
    if (key >= 0 && key != HWLOC_OBJ_PU)
        outline->types |= bit_of((size_t)key);
    *at = skip_blanks(end);
    if (!typed && !able->modern_synthetic)
        return FAIL_TOKEN(TOPOIDX_EUNSUPPORTED, text, start,
                          "hwloc 1.x reads this as another machine; give each level its type");
    if (!able->dies && starts_with_word(start, "die"))
        return FAIL_TOKEN(TOPOIDX_EUNSUPPORTED, text, start, "dies need hwloc 2.1 or later");
    return 0;
}

static int read_outline(const char *text, size_t all_nodes, struct outline *outline)
{
    *outline = (struct outline){.width = 1, .all_nodes = all_nodes};
    if (!*text)
        return FAIL(TOPOIDX_EFORMAT, "it is empty");
    size_t parts = 0;
    for (const char *at = text; *at;) {
        if (*at == '[' && !tix_hwloc_abilities.modern_synthetic)
            return FAIL_TOKEN(TOPOIDX_EUNSUPPORTED, text, at,
                              "hwloc 1.x cannot attach nodes; write numa:1");
        outline->nodes += *at == '[' ? outline->width : 0;
        TRY(*at == '(' || *at == '[' ? skip_brackets(text, &at, outline)
                                     : read_level(text, &at, outline));
        if (++parts > MOST_SYNTHETIC_PARTS || outline->nodes > TOPOIDX_MAX_PUS ||
            outline->objects > MOST_OBJECTS)
            return FAIL(TOPOIDX_ELIMIT,
                        "it is past the limit of %d levels and brackets, %d nodes or %d objects",
                        MOST_SYNTHETIC_PARTS, TOPOIDX_MAX_PUS, MOST_OBJECTS);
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
    TRY(read_outline(text, 0, &outline));
    uint64_t widest = MOST_WORK / outline.width / outline.width;
    if (outline.largest_count > widest)
        return FAIL(TOPOIDX_ELIMIT,
                    "a level of %zu is past the limit of %zu for a machine of %zu PUs, since hwloc "
                    "would be slow to build it; divide it into two levels",
                    outline.largest_count, (size_t)widest, outline.width);
    if (outline.nodes)
        TRY(read_outline(text, outline.nodes, &outline));
    TRY(tix_load_and_survey(&(struct survey){.discovery = discovery}, load_synthetic, text));
    if (discovery->tree.objects[TREE_ROOT].pu_count != outline.width)
        return FAIL(TOPOIDX_EFORMAT, "the indexes give two PUs the same P#");
    return 0;
}
