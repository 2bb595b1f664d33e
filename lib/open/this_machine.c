#include "open/this_machine.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "index/index.h"
#include "open/assemble.h"
#include "open/snapshot.h"
#include "system/cpuset.h"
#include "system/fingerprint.h"

#define USUAL_PATH "/run/topoidx/machine"

struct attempt {
    const topoidx_options_t *options;
    struct system system;
    uint64_t prints[ASPECT_COUNT];
    const char *why_not; /* NULL while the snapshot may serve, and empty if there is none */
};

/* The file is judged and read through one descriptor, so that no other can take its place. */
static const char *why_untrusted(int file)
{
    struct stat status;
    if (fstat(file, &status) < 0 || !S_ISREG(status.st_mode))
        return "it is not a regular file";
    if (status.st_uid != 0 && status.st_uid != geteuid())
        return "it belongs to another user";
    return status.st_mode & (S_IWGRP | S_IWOTH) ? "others may write it" : nullptr;
}

static int read_snapshot(struct attempt *attempt, struct stored *stored)
{
    const char *path = secure_getenv("TOPOIDX_SNAPSHOT");
    if (path && !*path) {
        attempt->why_not = "";
        return 0;
    }
    int file = tix_open(path ? path : USUAL_PATH, O_RDONLY | O_NONBLOCK); /* it may be a FIFO */
    if (file < 0) {
        attempt->why_not = errno != ENOENT ? "it cannot be opened"
                           : path          ? "there is no such file"
                                           : "";
        return 0;
    }
    char *data = nullptr;
    size_t size = 0;
    attempt->why_not = why_untrusted(file);
    int result = attempt->why_not ? 0 : tix_read_open_file(file, &data, &size);
    close(file);
    return result < 0 || attempt->why_not ? result : tix_read_stored(stored, data, size);
}

static const char *why_stale(const struct attempt *attempt, const struct facts *facts)
{
    bool devices = attempt->options->devices;
    for (enum aspect aspect = 0; aspect < (devices ? ASPECT_COUNT : FIRST_DEVICE_ASPECT);
         aspect++) {
        if (aspect == FIRST_DEVICE_ASPECT && !facts->devices.list)
            return "it was saved without devices";
        if (!attempt->prints[aspect] || attempt->prints[aspect] != facts->fingerprint[aspect])
            return tix_describe_change(aspect);
    }
    return nullptr;
}

/* Unless it sets `why_not`, the result is that of the whole open. */
static int open_snapshot(struct attempt *attempt, topoidx_t **out)
{
    [[gnu::cleanup(tix_release_stored)]] struct stored stored = {};
    int result = read_snapshot(attempt, &stored);
    if (result == 0 && !attempt->why_not)
        attempt->why_not = why_stale(attempt, &stored.facts);
    if (result == 0 && !attempt->why_not) {
        stored.facts.settings = attempt->options->settings;
        if (!attempt->options->devices)
            tix_forget_devices(&stored.facts);
        TRY(tix_read_cpuset(attempt->system, gives_allowed_pus(attempt->options), &stored.facts));
        result = tix_index_stored(&stored, attempt->options, out);
        if (result != TOPOIDX_EFORMAT)
            return result;
    }
    if (result < 0 && result != TOPOIDX_ENOMEM)
        attempt->why_not = "it is damaged, or no snapshot that this libtopoidx reads";
    return result;
}

static int discover(const struct attempt *attempt, topoidx_t **out)
{
    struct opening opening;
    struct discovery *discovery =
        tix_begin_open(&opening, attempt->options, TOPOIDX_FROM_DISCOVERY);
    opening.system = &attempt->system;
    /* What only the partial option lets through must not reach callers who lack it. */
    if (!attempt->options->partial)
        memcpy(discovery->facts.fingerprint, attempt->prints, sizeof attempt->prints);
    return tix_finish_open(&opening, tix_discover_this_machine(discovery), out);
}

/* The fingerprint comes first: a change during discovery then makes its snapshot stale. */
static int open_either_way(struct attempt *attempt, topoidx_t **out)
{
    TRY(tix_take_fingerprint(attempt->system,
                             attempt->options->devices ? ASPECT_COUNT : FIRST_DEVICE_ASPECT,
                             attempt->prints));
    int result = open_snapshot(attempt, out);
    TRY(attempt->why_not ? discover(attempt, out) : result);
    (*out)->origin = attempt->why_not ? TOPOIDX_FROM_DISCOVERY : TOPOIDX_FROM_NODE_SNAPSHOT;
    (*out)->why_discovered = attempt->why_not ? attempt->why_not : "";
    return 0;
}

int tix_open_this_machine(topoidx_t **out, const topoidx_options_t *options)
{
    [[gnu::cleanup(tix_arena_free)]] struct arena arena = {};
    struct attempt attempt = {.options = tix_options_or_defaults(options),
                              .system = this_system(&arena)};
    /* Files that are passed over on the way to success are not the caller's last error. */
    char earlier[MESSAGE_SIZE];
    snprintf(earlier, sizeof earlier, "%s", topoidx_last_error());
    TRY(open_either_way(&attempt, out));
    tix_set_error("%s", earlier);
    return 0;
}
