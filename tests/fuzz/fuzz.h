/* libFuzzer's way in, and what the targets share. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <topoidx.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool holds)
{
    if (!holds)
        abort();
}

/* No longer than it must be, so that the sanitizer sees a read past the NUL. */
static inline char *text_of(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    if (!text)
        abort();
    return text;
}

static inline void require_plain_message(void)
{
    const char *message = topoidx_last_error();
    require(*message && !strpbrk(message, "\n\r\033"));
}

#endif
