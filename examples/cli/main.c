#include <signal.h>
#include <stdlib.h>

#include "command.h"
#include "help.h"
#include "io/messages.h"
#include "io/source.h"

int main(int argc, char **argv)
{
    /* A closed pipe ends the command quietly, whatever its parent does with the signal. */
    signal(SIGPIPE, SIG_DFL);
    /* A file that may not grow is reported like any other failed write. */
    signal(SIGXFSZ, SIG_IGN);
    setenv("HWLOC_HIDE_ERRORS", "2", 0);

    const char *line = getenv("TOPOIDX_COMPLETE");
    if (line) {
        print_completions(line);
        leave(EXIT_SUCCESS);
    }

    struct arguments arguments;
    parse_arguments(argc, argv, &arguments);
    topoidx_t *t = open_source(&arguments);
    int status = arguments.command->run(t, &arguments);
    topoidx_close(t);
    free_arguments(&arguments);
    flush_output();
    return status;
}
