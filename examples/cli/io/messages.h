/* Messages on standard error, and the ways out of the program. */
#ifndef CLI_IO_MESSAGES_H
#define CLI_IO_MESSAGES_H

#include <stddef.h>

#define PRINTF_LIKE __attribute__((format(printf, 1, 2)))

void note(const char *format, ...) PRINTF_LIKE;

/* Exit with status 1 and 2. */
[[noreturn]] void die(const char *format, ...) PRINTF_LIKE;
[[noreturn]] void die_of_usage(const char *format, ...) PRINTF_LIKE;

/* Exits once the output is written. */
[[noreturn]] void leave(int status);

/* Dies if standard output has failed. The first does not wait for buffered text. */
void check_output(void);
void flush_output(void);

/* Dies with the library's message for an error code, and of lack of memory for NULL. */
int must(int result);
void *must_have(void *memory) __attribute__((returns_nonnull));

/* Control codes and broken UTF-8 become '?', so that the text stays text. */
void mask_unprintable(char *text);
size_t width_on_screen(const char *text);

/* Formats and masks a text, for the caller to free. */
char *printable(const char *format, ...) PRINTF_LIKE __attribute__((returns_nonnull));

#endif
