/* What the two text readers share. Both cut their text up in place. */
#ifndef CLI_GRES_PARSING_H
#define CLI_GRES_PARSING_H

#include <stdio.h>

#define BLANKS     " \t\r\v\f"
#define ERROR_SIZE 1200

/* Sets the `error` of a result, and is false. */
#define REFUSE(result, ...) (snprintf((result)->error, ERROR_SIZE, __VA_ARGS__), false)

#endif
