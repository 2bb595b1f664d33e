#include <stdio.h>

#include "fuzz.h"

static char buffer[TOPOIDX_MAX_TEXT];

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = text_of(data, size);
    topoidx_set_t *set = topoidx_set_new(), *again = topoidx_set_new();
    for (topoidx_format_t format = TOPOIDX_LIST; format <= TOPOIDX_MASK; format++) {
        topoidx_set_parse(set, "77", TOPOIDX_LIST);
        if (topoidx_set_parse(set, text, format) < 0) {
            require_plain_message();
            require(topoidx_set_count(set) == 1 && topoidx_set_contains(set, 77));
            continue;
        }
        /* A trailing blank leaves the meaning as it is, and takes the list off its fast path. */
        snprintf(buffer, sizeof buffer, "%s ", text);
        require(topoidx_set_parse(again, buffer, format) == 0 && topoidx_set_equals(set, again));
        topoidx_format_t other = (topoidx_format_t)(size % 4);
        require(topoidx_set_format(set, other, buffer, sizeof buffer) >= 0);
        require(topoidx_set_parse(again, buffer, other) == 0 && topoidx_set_equals(set, again));
    }
    topoidx_space_parse(text);
    topoidx_set_free(set);
    topoidx_set_free(again);
    free(text);
    return 0;
}
