#include "picture/ruler.h"

#include <stdio.h>
#include <string.h>

#include "io/cleanup.h"
#include "io/messages.h"

/* Ids are negative where there is none. */
struct spot {
    int pu, ids[HEADING_COUNT];
};

/* From the most telling to the narrowest. */
enum borders {
    ALL_BORDERS,
    SHARED_BORDERS, /* only where both the socket and the node change */
    NO_BORDERS
};

struct survey {
    struct spot *spots; /* in logical order */
    int count;
    bool has_inner_borders; /* somewhere only the socket changes, or only the node */
};

static bool changes(const struct survey *survey, int at, enum heading heading)
{
    return !at || survey->spots[at].ids[heading] != survey->spots[at - 1].ids[heading];
}

static const char *border_before(const struct survey *survey, int at, enum borders borders)
{
    int changed = changes(survey, at, HEADING_SOCKET) + changes(survey, at, HEADING_NODE);
    if (!at || !changed || borders == NO_BORDERS || (borders == SHARED_BORDERS && changed < 2))
        return "";
    return borders == ALL_BORDERS && changed == 2 && survey->has_inner_borders ? "||" : "|";
}

/* An id is left out where it would touch the one before it. */
static void write_id(char *heading, int column, int id)
{
    int end = (int)strlen(heading);
    if (end && column <= end)
        return;
    memset(heading + end, ' ', (size_t)(column - end));
    snprintf(heading + column, 12, id < 0 ? "-" : "%d", id);
}

/* Returns whether it fits. */
static bool lay_out(const struct survey *survey, enum borders borders, int cores_a_mark, int room,
                    struct ruler *ruler)
{
    const char *gap = cores_a_mark ? "" : " ";
    ruler->cores_a_mark = cores_a_mark;
    ruler->width = 0;
    memset(ruler->headings, 0, sizeof ruler->headings);
    for (int at = 0, cores = 0; at < survey->count; at++) {
        bool is_new_core = changes(survey, at, HEADING_CORE);
        const char *border = is_new_core ? border_before(survey, at, borders) : "";
        cores = *border || !at ? 0 : cores + is_new_core;
        bool is_new_mark = !cores_a_mark || (is_new_core && cores % cores_a_mark == 0);
        if (is_new_mark) {
            ruler->width +=
                snprintf(ruler->borders + ruler->width, (size_t)(room + 1 - ruler->width),
                         "%s%s%s ", at && is_new_core ? gap : "", border, *border ? gap : "");
            if (ruler->width > room)
                return false;
        }
        int column = ruler->width - 1;
        const struct spot *spot = &survey->spots[at];
        ruler->column_of_pu[spot->pu] = (uint8_t)column;
        for (enum heading heading = HEADING_SOCKET; heading < HEADING_CORE; heading++)
            if (changes(survey, at, heading) && is_new_mark)
                write_id(ruler->headings[heading], column, spot->ids[heading]);
        if (is_new_core && (!cores_a_mark || cores % (8 * cores_a_mark) == 0))
            write_id(ruler->headings[HEADING_CORE], column, spot->ids[HEADING_CORE]);
    }
    return true;
}

struct ruler *new_ruler(const topoidx_t *t, int room)
{
    static constexpr topoidx_space_t spaces[HEADING_COUNT] = {TOPOIDX_LOGICAL | TOPOIDX_SOCKET,
                                                              TOPOIDX_PHYSICAL | TOPOIDX_HOME_NUMA,
                                                              TOPOIDX_LOGICAL | TOPOIDX_CORE};
    int count = must(topoidx_count(t, TOPOIDX_LOGICAL));
    AUTO_FREE struct spot *spots = must_have(calloc((size_t)count, sizeof *spots));
    struct survey survey = {.spots = spots, .count = count};
    for (int at = 0; at < count; at++) {
        spots[at].pu = must(topoidx_translate(t, TOPOIDX_LOGICAL, at, TOPOIDX_PHYSICAL));
        for (enum heading heading = HEADING_SOCKET; heading < HEADING_COUNT; heading++)
            spots[at].ids[heading] = topoidx_translate(t, TOPOIDX_LOGICAL, at, spaces[heading]);
        survey.has_inner_borders |=
            changes(&survey, at, HEADING_SOCKET) != changes(&survey, at, HEADING_NODE);
    }

    struct ruler *ruler = must_have(calloc(1, sizeof *ruler));
    room = room < MOST_COLUMNS ? room : MOST_COLUMNS;
    enum borders borders = ALL_BORDERS;
    while (borders < NO_BORDERS && !lay_out(&survey, borders, TOPOIDX_MAX_PUS, room, ruler))
        borders++;
    /* Powers of two, since caches and ranks mostly hold such numbers of cores. */
    for (int cores = 0; !lay_out(&survey, borders, cores, room, ruler);)
        cores = cores ? 2 * cores : 1;
    return ruler;
}
