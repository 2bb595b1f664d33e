#include "answers.h"
#include "fuzz.h"

#define SIZE_AT 12

/* The size and the checksum are mended, so that the checks behind them are what is tried. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char start[SIZE_AT] = "\x89TOPOIDX\1";
    uint32_t stated = (uint32_t)size;
    if (size < SIZE_AT + sizeof stated)
        return 0;
    char *snapshot = malloc(size);
    memcpy(snapshot, data, size);
    memcpy(snapshot, start, sizeof start);
    memcpy(snapshot + SIZE_AT, &stated, sizeof stated);
    mend_checksum(snapshot, size);

    topoidx_t *t = nullptr, *rebuilt = nullptr;
    if (topoidx_open_buffer(&t, snapshot, size, nullptr) == 0) {
        digest_answers(t);
        topoidx_options_t *options = topoidx_options_new();
        topoidx_set_t *allowed = topoidx_set_new();
        topoidx_set_add(allowed, 1);
        topoidx_options_set_allowed(options, allowed);
        if (topoidx_open_buffer(&rebuilt, snapshot, size, options) == 0)
            digest_answers(rebuilt);
        topoidx_set_free(allowed);
        topoidx_options_free(options);
    } else {
        require_plain_message();
    }
    topoidx_close(t);
    topoidx_close(rebuilt);
    free(snapshot);
    return 0;
}
