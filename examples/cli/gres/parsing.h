/*
 * What the rules share. They read no input and print nothing: each returns a result, or the cause
 * of a refusal. Only a lack of memory ends the program.
 */
#ifndef CLI_GRES_PARSING_H
#define CLI_GRES_PARSING_H

#include <stdio.h>

#define BLANKS  " \t\r\v\f"
#define DIGITS  "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

static constexpr size_t ERROR_SIZE = 1200;

/* Sets the `error` of a result, and is false. */
#define REFUSE(result, ...) (snprintf((result)->error, ERROR_SIZE, __VA_ARGS__), false)

#endif
