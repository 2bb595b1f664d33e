/* Any text is refused in plain words, or is a machine whose snapshot passes every check. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!size || memmem(data, size, "<topology", strlen("<topology")))
        return -1;
    topoidx_t *t, *again = nullptr;
    if (topoidx_open_buffer(&t, data, size, nullptr) < 0) {
        require_plain_message();
        return 0;
    }
    int pus = topoidx_count(t, TOPOIDX_LOGICAL), length = topoidx_save_buffer(t, nullptr, 0);
    for (int pu = 0; pu < pus; pu++) {
        int physical = topoidx_translate(t, TOPOIDX_LOGICAL, pu, TOPOIDX_PHYSICAL);
        require(topoidx_translate(t, TOPOIDX_PHYSICAL, physical, TOPOIDX_LOGICAL) == pu);
    }
    void *snapshot = malloc((size_t)length);
    require(pus > 0 && topoidx_save_buffer(t, snapshot, (size_t)length) == length &&
            topoidx_open_buffer(&again, snapshot, (size_t)length, nullptr) == 0);
    topoidx_close(again);
    topoidx_close(t);
    free(snapshot);
    return 0;
}
