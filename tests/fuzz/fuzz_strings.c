#include <stdio.h>

#include "fuzz.h"

/* The input is two strings, parted by a tab. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const uint8_t *tab = memchr(data, '\t', size);
    size_t first = tab ? (size_t)(tab - data) : size, second = tab ? first + 1 : 0;
    char *a = text_of(data, first), *b = text_of(data + second, size - second), *padded;
    int locality = topoidx_compare_strings(a, b);
    if (locality < 0)
        require_plain_message();
    /* The order does not matter, nor does a blank that takes a string off its fast path. */
    require(asprintf(&padded, "%s ", a) >= 0);
    require(topoidx_compare_strings(b, padded) == locality);
    free(a);
    free(b);
    free(padded);
    return 0;
}
