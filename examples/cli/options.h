/* The one table of options, from which parsing, help and completion are made. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include <stddef.h>

struct known_option {
    const char *name;
    const char *value; /* its name in the help, or NULL for a flag */
    size_t field;      /* in struct arguments: a string, or a bool for a flag */
    unsigned bit;      /* its TAKES bit, or 0 if every command takes it */
    char letter;
    const char *help;
    const char *choices; /* words to complete, parted by spaces */
};

constexpr size_t OPTION_COUNT = 28;
extern const struct known_option known_options[];
extern const char level_names[];

/* Whether the option goes with a command that has these TAKES bits. */
bool is_offered(const struct known_option *option, unsigned taken);

#endif
