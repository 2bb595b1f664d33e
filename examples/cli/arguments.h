/* The command line, and the commands that it can name. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include <topoidx.h>

/* The options that only some commands take. */
enum {
    TAKES_FROM = 1 << 0,
    TAKES_TO = 1 << 1,
    TAKES_WHOLE = 1 << 2,
    TAKES_SKIP_MISSING = 1 << 3,
    TAKES_BY = 1 << 4,
    TAKES_IN = 1 << 5,
    TAKES_OUT = 1 << 6,
    TAKES_NVIDIA_SMI = 1 << 7,
    TAKES_NODE = 1 << 8,
};

enum device_need {
    NO_DEVICES,
    DEVICES_IF_ANY,
    DEVICES
};

struct arguments;

struct command {
    const char *name;
    int (*run)(const topoidx_t *t, const struct arguments *arguments); /* returns the exit status */
    unsigned takes, needs;
    int fewest_operands, most_operands;
    enum device_need devices;
};

struct arguments {
    const struct command *command;
    char **operands;
    int operand_count;
    unsigned given; /* TAKES bits */

    const char *source; /* NULL for this machine */
    topoidx_options_t *options;
    bool allow_all, json;

    topoidx_space_t from, to;
    unsigned flags;
    topoidx_level_t by;
    topoidx_format_t in, out;
    const char *nvidia_smi, *node;
};

/* Exits on a wrong call, and after --help or --version. */
void parse_arguments(int argc, char **argv, struct arguments *arguments);
void free_arguments(struct arguments *arguments);

/* Exits if the text is not a number of 0 or more. */
int parse_count(const char *text, const char *what);

void print_help(void);

#endif
