#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command.h"
#include "io/cleanup.h"
#include "io/input.h"
#include "io/messages.h"
#include "io/source.h"

/* XML counts even where it does not open: it may be cut short, or too new for this hwloc. */
static bool holds_xml(const char *content, size_t size)
{
    static const char root[] = "<topology", root_in_utf16[] = "<\0t\0o\0p\0o\0l\0o\0g\0y";
    return memmem(content, size, root, sizeof root - 1) ||
           memmem(content, size, root_in_utf16, sizeof root_in_utf16 - 1);
}

/* A topoidx_origin_t, or an error code. */
static int origin_of(const char *content, size_t size)
{
    topoidx_t *t = nullptr;
    int result = topoidx_open_buffer(&t, content, size, nullptr);
    int origin = result < 0 ? result : topoidx_get_origin(t);
    topoidx_close(t);
    return origin;
}

/* Both hold more than a snapshot does, and may be all that is left of a machine. */
static void refuse_to_replace_a_machine(const char *path)
{
    struct stat status;
    if (stat(path, &status) < 0 || !S_ISREG(status.st_mode) || !status.st_size)
        return;
    size_t size;
    AUTO_FREE char *content = read_whole(path, TOPOIDX_MAX_FILE, &size);
    int origin = holds_xml(content, size) ? TOPOIDX_FROM_XML : origin_of(content, size);
    /* Compressed XML shows only in its name, such as node.xml.gz. */
    if (origin < 0 && strcasestr(basename(path), ".xml"))
        origin = TOPOIDX_FROM_XML;
    if (origin == TOPOIDX_FROM_XML || origin == TOPOIDX_FROM_LSCPU)
        die("%s describes a machine, and the snapshot would replace its %s; give another name",
            path, origin == TOPOIDX_FROM_XML ? "XML" : "lscpu table");
}

static int run(const topoidx_t *t, const struct arguments *arguments)
{
    const char *path = arguments->operands[0];
    bool to_output = !strcmp(path, "-") || !strcmp(path, "/dev/stdout");
    refuse_to_replace_a_machine(to_output ? "/dev/stdout" : path);
    if (!to_output)
        return must(topoidx_save(t, path));
    if (isatty(STDOUT_FILENO))
        die_of_usage("a snapshot is not text: send it to a file or a pipe");
    size_t size;
    AUTO_FREE char *snapshot = snapshot_of(t, &size);
    fwrite(snapshot, 1, size, stdout);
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
    .always_discovers = true,
    .run = run,
};
