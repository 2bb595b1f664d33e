#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "commands/commands.h"
#include "io/messages.h"

int run_save(const topoidx_t *t, const struct arguments *arguments)
{
    if (strcmp(arguments->operands[0], "-") != 0)
        return must(topoidx_save(t, arguments->operands[0]));
    if (isatty(STDOUT_FILENO))
        die_of_usage("a snapshot is not text: send it to a file or a pipe");
    size_t size = (size_t)must(topoidx_save_buffer(t, NULL, 0));
    char *snapshot = must_have(malloc(size));
    must(topoidx_save_buffer(t, snapshot, size));
    fwrite(snapshot, 1, size, stdout);
    free(snapshot);
    return 0;
}
