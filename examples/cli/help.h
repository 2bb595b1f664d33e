/* What the tables of commands and options tell a person, and a shell. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "command.h"

/* The help of one command, or for NULL of them all. */
void print_help(const struct command *command);

/* The words that could end a command line, as bash's `complete -C` wants them. */
void print_completions(const char *line);

#endif
