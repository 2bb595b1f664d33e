#include <ctype.h>
#include <stdcountof.h>
#include <string.h>
#include <strings.h>

#include "command.h"
#include "io/device_row.h"
#include "io/messages.h"
#include "io/queries.h"
#include "io/sets.h"
#include "io/table.h"

#define GPU_PREFIX "gpu:"

static unsigned parse_kind(const char *name)
{
    static const char *const names[] = {"gpu", "accelerator", "nic", "fabric"};
    static const unsigned kinds[] = {TOPOIDX_GPU, TOPOIDX_ACCELERATOR, TOPOIDX_NIC, TOPOIDX_FABRIC};
    if (!name)
        return TOPOIDX_ANY_DEVICE;
    for (size_t i = 0; i < countof(names); i++)
        if (!strcasecmp(name, names[i]))
            return kinds[i];
    die_of_usage("--kind takes gpu, accelerator, nic or fabric, not \"%s\"", name);
}

/* The device that the operand names, or -1 if it is meant as a set. */
static int device_named(const topoidx_t *t, const char *text)
{
    text += strspn(text, " \t");
    if (!strncasecmp(text, GPU_PREFIX, strlen(GPU_PREFIX)))
        return must(topoidx_gpu_device(t, parse_count(text + strlen(GPU_PREFIX), "gpu:N")));
    int device = topoidx_device_find(t, text);
    if (device == TOPOIDX_ENOTFOUND && !strncasecmp(text, "gpu", 3) &&
        isdigit((unsigned char)text[3]))
        die("no device has the name \"%s\"; for the GPU with that index, write gpu:%s", text,
            text + 3);
    bool looks_like_set = is_all(text) || (!isalpha((unsigned char)*text) && *text != '/' &&
                                           (!strchr(text, ':') || strpbrk(text, "-,")));
    return device == TOPOIDX_ENOTFOUND && looks_like_set ? -1 : must(device);
}

static int list_nearest(const topoidx_t *t, const struct arguments *arguments, int *devices,
                        int *ranks, size_t room)
{
    unsigned kinds = parse_kind(arguments->kind);
    const char *what = arguments->operands[0];
    int device = arguments->given & READS_SETS ? -1 : device_named(t, what);
    if (device >= 0)
        return must(topoidx_devices_near_device(t, kinds, device, devices, ranks, room));
    AUTO_SET pus = new_set();
    read_pus(&(struct queries){.t = t, .arguments = arguments, .position = 1}, what, pus);
    return must(topoidx_nearest_devices(t, kinds, pus, devices, ranks, room));
}

static int run(const topoidx_t *t, const struct arguments *arguments)
{
    size_t room = (size_t)must(topoidx_device_count(t));
    AUTO_FREE int *devices = must_have(calloc(room + 1, sizeof *devices));
    AUTO_FREE int *ranks = must_have(calloc(room + 1, sizeof *ranks));
    int count = list_nearest(t, arguments, devices, ranks, room);
    AUTO_JSON rows = must_have(json_array());
    for (int i = 0; i < count; i++)
        append(rows, describe_device(t, devices[i], arguments->out,
                                     json_pack("{s:i}", "rank", ranks[i])));
    if (arguments->json)
        print_json(json_incref(rows));
    else if (count)
        print_table(rows);
    if (!count)
        note("this source has no such device to list");
    else if (topoidx_device_is_fabric(t, 0) < 0)
        note("%s", topoidx_last_error());
    return 0;
}

const struct command nearest_command = {
    .name = "nearest",
    .usage = "SET|ADDRESS|NAME|gpu:N",
    .summary = "devices, from the nearest to the farthest",
    .group = GROUP_MACHINE,
    .takes = READS_SETS | TAKES_OUT | TAKES_KIND,
    .fewest_operands = 1,
    .most_operands = 1,
    .devices = DEVICES,
    .run = run,
};
