/* Each file commands/NAME.c defines NAME_command, and CMake lists them by the files' names. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include <limits.h>

#include "arguments.h"

/* The headings of the help, in its order. */
enum command_group {
    GROUP_MACHINE,
    GROUP_SETS,
    GROUP_JOBS,
    GROUP_ADMIN
};

enum device_need {
    NO_DEVICES,
    DEVICES_IF_ANY,
    DEVICES,
    DEVICES_WITH_GPUS /* DEVICES where --gpus is given, and otherwise DEVICES_IF_ANY */
};

constexpr int ANY_NUMBER = INT_MAX;

struct command {
    const char *name;
    const char *usage;   /* what follows the name: the options it needs, then its operands */
    const char *summary; /* up to 46 characters */
    enum command_group group;
    unsigned takes, needs; /* TAKES bits */
    int fewest_operands, most_operands;
    enum device_need devices;
    bool always_discovers; /* it never takes the node's snapshot */
    int (*run)(const topoidx_t *t, const struct arguments *arguments); /* returns the exit status */
};

/* The fuzzers build parts of the command without the list. */
#if __has_include("command_list.h")
#define COMMAND(name) extern const struct command name##_command;
#include "command_list.h"
#undef COMMAND
#endif

/* In alphabetical order, with NULL after the last. */
extern const struct command *const commands[];

/* NULL if there is none of that name. */
const struct command *find_command(const char *name);

/* The TAKES bits of a command, or for NULL those of every command. */
unsigned options_taken(const struct command *command);

#endif
