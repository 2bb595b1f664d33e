/* Where each PU is drawn, and the heading that says so. */
#ifndef CLI_PICTURE_RULER_H
#define CLI_PICTURE_RULER_H

#include <topoidx.h>

constexpr int MOST_COLUMNS = 255;

enum heading {
    HEADING_SOCKET,
    HEADING_NODE,
    HEADING_CORE,
    HEADING_COUNT
};

struct ruler {
    int width;
    int cores_a_mark;               /* 0 where each thread has a mark */
    char borders[MOST_COLUMNS + 1]; /* a row without its marks */
    char headings[HEADING_COUNT][MOST_COLUMNS + 16];
    uint8_t column_of_pu[TOPOIDX_MAX_ID + 1];
};

/* The finest ruler that fits the room, for the caller to free. */
struct ruler *new_ruler(const topoidx_t *t, int room);

#endif
