#include "answers.h"
#include "fuzz.h"
#include "snapshot/envelope.h"

/* The envelope is mended, so that the checks behind it are what is tried. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    size -= size % ALIGNMENT;
    if (size <= sizeof(struct envelope))
        return 0;
    struct envelope *snapshot = memcpy(malloc(size), data, size);
    tix_seal(snapshot, size, snapshot->format == 1 ? 1 : SNAPSHOT_FORMAT);

    topoidx_t *t = nullptr, *rebuilt = nullptr;
    if (topoidx_open_buffer(&t, snapshot, size, nullptr) == 0) {
        digest_answers(t);
        topoidx_options_t *options = topoidx_options_new();
        topoidx_set_t *allowed = topoidx_set_new();
        topoidx_set_add(allowed, 1);
        topoidx_options_set_allowed(options, allowed);
        if (snapshot->format > 1)
            topoidx_options_set_socket_as(options, TOPOIDX_NUMA);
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
