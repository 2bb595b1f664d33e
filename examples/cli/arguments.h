/* The command line, once it is read. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include <topoidx.h>

/* The options that only some commands take. */
enum : unsigned {
    TAKES_FROM = 1 << 0,
    TAKES_TO = 1 << 1,
    TAKES_WHOLE = 1 << 2,
    TAKES_SKIP_MISSING = 1 << 3,
    TAKES_BY = 1 << 4,
    TAKES_IN = 1 << 5,
    TAKES_OUT = 1 << 6,
    TAKES_NVIDIA_SMI = 1 << 7,
    TAKES_NODE = 1 << 8,
    TAKES_TYPE = 1 << 9,
    TAKES_MATRIX = 1 << 10,
    TAKES_KIND = 1 << 11,
    TAKES_RANKS = 1 << 12,
    TAKES_CORES = 1 << 13,
    TAKES_GPUS = 1 << 14,
    TAKES_FOR = 1 << 15,
    TAKES_PID = 1 << 16,
    TAKES_THREADS = 1 << 17,
    READS_SETS = TAKES_FROM | TAKES_IN
};

struct arguments {
    const struct command *command;
    char **operands;
    int operand_count;
    unsigned given; /* TAKES bits */

    /* As they were typed, or NULL. `launcher` is the value of --for. */
    const char *source, *socket_as, *threads_per_core, *allowed, *allowed_nodes;
    const char *from_name, *to_name, *by_name, *in_name, *out_name;
    const char *nvidia_smi, *node, *type, *kind, *ranks, *cores, *gpus, *launcher;
    bool allow_ecores, partial, json, whole, skip_missing, matrix, pid, threads, help, version;

    /* What several commands make of them. */
    topoidx_options_t *options;
    topoidx_space_t from, to;
    topoidx_level_t by;
    topoidx_format_t in, out;
};

/* Exits on a wrong call, and after --help or --version. */
void parse_arguments(int argc, char **argv, struct arguments *arguments);
void free_arguments(struct arguments *arguments);

/* Exits if the text is not a number of 0 or more. */
int parse_count(const char *text, const char *what);

#endif
