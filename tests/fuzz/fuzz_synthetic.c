/* What our check of a description lets through, hwloc must survive. */
#include "fuzz.h"

#define MOST_PUS 300

/* An upper bound on the PUs. hwloc would spend the whole run on one large machine. */
static bool is_small(const char *text)
{
    unsigned long product = 1;
    for (const char *at = text; *at && product <= MOST_PUS; at++) {
        const char *closing = *at == '(' ? strchr(at, ')') : nullptr;
        char *end;
        unsigned long count = strtoul(at, &end, 10);
        if (closing)
            at = closing;
        else if (end > at && count)
            product *= count > MOST_PUS ? MOST_PUS + 1 : count;
        at = end > at && !closing ? end - 1 : at;
    }
    return product <= MOST_PUS;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = text_of(data, size);
    topoidx_t *t = nullptr;
    if (is_small(text) && topoidx_open_synthetic(&t, text, nullptr) < 0)
        require_plain_message();
    require(!t || topoidx_count(t, TOPOIDX_LOGICAL) > 0);
    topoidx_close(t);
    free(text);
    return 0;
}
