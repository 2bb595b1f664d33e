/* The calling thread's last error. */
#ifndef TOPOIDX_BASE_ERROR_H
#define TOPOIDX_BASE_ERROR_H

#include <topoidx.h>

#include "base/compiler.h"

constexpr size_t MESSAGE_SIZE = 1024;

[[gnu::format(printf, 1, 2)]] COLD void tix_set_error(const char *format, ...);

/* Puts "source: " before the last error. */
COLD void tix_name_source(const char *source);

/* A macro, so that compilers and analysers see which code comes back. */
#define FAIL(code, ...) (tix_set_error(__VA_ARGS__), (code))

#define FAIL_NO_MEMORY()  FAIL(TOPOIDX_ENOMEM, "out of memory")
#define FAIL_NULL(names)  FAIL(TOPOIDX_EINVAL, "%s: %s must not be NULL", __func__, names)
#define FAIL_FLAGS(flags) FAIL(TOPOIDX_EINVAL, "%s: unknown flags 0x%x", __func__, flags)

/* Returns from the caller when a step fails. */
#define TRY(step)                                                                                  \
    do {                                                                                           \
        int step_result = (step);                                                                  \
        if (UNLIKELY(step_result < 0))                                                             \
            return step_result;                                                                    \
    } while (0)

#endif
