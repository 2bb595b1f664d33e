#include "command.h"

#include <strings.h>

const struct command *const commands[] = {
#define COMMAND(name) &name##_command,
#include "command_list.h"
    nullptr};

const struct command *find_command(const char *name)
{
    const struct command *const *command = commands;
    while (*command && strcasecmp(name, (*command)->name) != 0)
        command++;
    return *command;
}

unsigned options_taken(const struct command *command)
{
    if (command)
        return command->takes;
    unsigned taken = 0;
    for (const struct command *const *each = commands; *each; each++)
        taken |= (*each)->takes;
    return taken;
}
