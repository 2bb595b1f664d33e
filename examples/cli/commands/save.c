#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command.h"
#include "io/input.h"
#include "io/messages.h"

/* XML holds much that a snapshot does not, so it would be lost. */
static void refuse_own_xml(const char *source, const char *path)
{
    struct stat from, to;
    if (!source || stat(source, &from) < 0 || stat(path, &to) < 0 || !S_ISREG(to.st_mode) ||
        from.st_dev != to.st_dev || from.st_ino != to.st_ino)
        return;
    size_t size;
    char *content = read_whole(path, TOPOIDX_MAX_FILE, &size);
    if (memmem(content, size, "</topology>", strlen("</topology>")))
        die("%s is the source, and the snapshot would replace its XML; give another name", path);
    free(content);
}

static int run(const topoidx_t *t, const struct arguments *arguments)
{
    refuse_own_xml(arguments->source, arguments->operands[0]);
    if (strcmp(arguments->operands[0], "-") != 0)
        return must(topoidx_save(t, arguments->operands[0]));
    if (isatty(STDOUT_FILENO))
        die_of_usage("a snapshot is not text: send it to a file or a pipe");
    size_t size = (size_t)must(topoidx_save_buffer(t, nullptr, 0));
    char *snapshot = must_have(malloc(size));
    must(topoidx_save_buffer(t, snapshot, size));
    fwrite(snapshot, 1, size, stdout);
    free(snapshot);
    return 0;
}

const struct command save_command = {
    .name = "save",
    .usage = "FILE",
    .summary = "write a snapshot, which opens in microseconds",
    .group = GROUP_ADMIN,
    .fewest_operands = 1,
    .most_operands = 1,
    .devices = DEVICES_IF_ANY,
    .run = run,
};
