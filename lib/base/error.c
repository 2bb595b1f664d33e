#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

static constexpr int LONGEST_SOURCE = 400;

static thread_local char last_error[MESSAGE_SIZE];

void tix_set_error(const char *format, ...)
{
    /* An argument may be the last error itself. */
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    tix_mask_control_codes(message); /* messages quote their input */
    memcpy(last_error, message, strlen(message) + 1);
}

void tix_name_source(const char *source)
{
    const char *more = strnlen(source, LONGEST_SOURCE + 1) > LONGEST_SOURCE ? "..." : "";
    tix_set_error("%.*s%s: %s", LONGEST_SOURCE, source, more, last_error);
}

const char *topoidx_last_error(void)
{
    return last_error;
}

const char *topoidx_strerror(int code)
{
    static const char *const descriptions[] = {
        [-TOPOIDX_EINVAL] = "invalid argument",
        [-TOPOIDX_ENOMEM] = "out of memory",
        [-TOPOIDX_EIO] = "input or output failed",
        [-TOPOIDX_EFORMAT] = "malformed input",
        [-TOPOIDX_ENOTFOUND] = "not found",
        [-TOPOIDX_EAMBIGUOUS] = "more than one answer",
        [-TOPOIDX_ENOSPACE] = "buffer too small",
        [-TOPOIDX_ELIMIT] = "past a limit",
        [-TOPOIDX_EPARTIAL] = "only part of a machine",
        [-TOPOIDX_EUNSUPPORTED] = "not supported",
    };
    if (code >= 0)
        return "success";
    return code > -(int)countof(descriptions) ? descriptions[-code] : "unknown error";
}
