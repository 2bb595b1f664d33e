#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "commands/commands.h"
#include "gres/conf.h"
#include "gres/hostlist.h"
#include "gres/match.h"
#include "gres/verdict.h"
#include "io/input.h"
#include "io/messages.h"
#include "io/sets.h"
#include "io/source.h"
#include "io/table.h"

struct check {
    const topoidx_t *t;
    struct gpus gpus;
    json_t *findings;
    bool any_wrong, any_assumed, any_without_gpu;
};

static bool names_node(const struct gres_conf *conf, const char *node)
{
    for (size_t i = 0; i < conf->count; i++)
        if (conf->lines[i].node_names && hostlist_has(conf->lines[i].node_names, node))
            return true;
    return false;
}

/* Returns NULL where every line is for the same nodes. */
static const char *choose_node(const struct gres_conf *conf, const struct arguments *arguments)
{
    const char *first = NULL, *other = NULL;
    for (size_t i = 0; i < conf->count; i++) {
        const char *names = conf->lines[i].node_names;
        if (names && first && strcmp(names, first) != 0)
            other = names;
        first = first ? first : names;
    }
    if (arguments->node && first && !names_node(conf, arguments->node))
        die("no NodeName= in the file matches \"%s\"", arguments->node);
    if (arguments->node || !other)
        return arguments->node;
    static char host[HOST_NAME_MAX + 1];
    if (is_this_machine(arguments) && gethostname(host, sizeof host) == 0) {
        host[strcspn(host, ".")] = '\0';
        if (names_node(conf, host))
            return host;
    }
    die("the file has lines for several kinds of node (%s and %s): choose one with --node NAME",
        first, other);
}

static void add_finding(struct check *check, const struct gres_line *line, const struct gpu *gpu,
                        const char *subject)
{
    struct verdict verdict;
    judge_cores(check->t, line->cores, gpu, line->is_gpu ? &check->gpus : NULL, &verdict);
    char *cores = printable("%s", line->cores), *about = printable("%s", subject);
    json_t *finding =
        must_have(json_pack("{sIsssssbss?}", "line", (json_int_t)line->number, "device", about,
                            "cores", cores, "right", !verdict.wrong, "cause", verdict.cause));
    put(finding, "write", verdict.better ? json_of(verdict.better, TOPOIDX_LIST) : json_null());
    put(finding, "gpu", gpu ? json_string(gpu->label) : json_null());
    append(check->findings, finding);
    check->any_wrong |= verdict.wrong;
    check->any_without_gpu |= !gpu;
    free_verdict(&verdict);
    free(cores);
    free(about);
}

/* One finding for the line, or one for each of its GPUs if they need different values. */
static void check_line(struct check *check, const struct gres_line *line)
{
    struct match match;
    match_gpus(line, &check->gpus, &match);
    check->any_assumed |= match.assumed;
    const char *subject = line->files ? line->files : line->name;
    if (match.agree) {
        add_finding(check, line, match.count ? match.gpus[0] : NULL, subject);
    } else {
        for (size_t i = 0; i < match.count; i++) {
            char *part = printable(
                "%s of %s", *match.gpus[i]->file ? match.gpus[i]->file : match.gpus[i]->label,
                subject);
            add_finding(check, line, match.gpus[i], part);
            free(part);
        }
        note(
            "line %zu names GPUs of different sockets: give each socket's GPUs a line of their own",
            line->number);
    }
    free(match.gpus);
}

static void print_finding(json_t *finding)
{
    const char *cause = json_string_value(json_object_get(finding, "cause"));
    const char *better = json_string_value(json_object_get(finding, "write"));
    bool right = json_is_true(json_object_get(finding, "right"));
    bool located = !json_is_null(json_object_get(finding, "gpu"));
    printf("line %" JSON_INTEGER_FORMAT ": %s: Cores=%s is %s",
           json_integer_value(json_object_get(finding, "line")),
           json_string_value(json_object_get(finding, "device")),
           json_string_value(json_object_get(finding, "cores")),
           !right    ? "wrong"
           : located ? "right"
                     : "accepted");
    if (cause)
        printf(": %s", cause);
    if (better)
        printf("; write Cores=%s", better);
    putchar('\n');
}

static void say_what_was_not_checked(const struct check *check, const struct gres_conf *conf)
{
    if (!json_array_size(check->findings))
        note("no line has Cores=, so there is nothing to check");
    if (conf->has_include)
        note("not checked: the files that this one includes");
    if (check->any_without_gpu && !check->gpus.count)
        note("not checked: which socket each device is on, since this source has no GPU; run this "
             "on the node, or give its XML or --nvidia-smi FILE");
    else if (check->any_without_gpu)
        note("not checked: which socket some devices are on, since their File= names no GPU known "
             "here");
    if (check->any_assumed)
        note("not checked: that /dev/nvidiaN is the Nth GPU in PCI order, which was assumed; only "
             "the node itself, or a snapshot saved there, knows the minor numbers");
}

int run_check_gres(const topoidx_t *t, const struct arguments *arguments)
{
    const char *path = arguments->operands[0];
    char *text = read_text(path);
    struct gres_conf conf;
    if (!parse_gres_conf(text, &conf))
        die("%s: %s", name_of_input(path), conf.error);
    if (!topoidx_get_layout(t, TOPOIDX_LAYOUT_EVEN))
        die("cannot check: the machine is uneven, so Slurm's cores are not its real ones (see "
            "'topoidx layout'); leave Cores= out there");
    const char *node = choose_node(&conf, arguments);

    struct check check = {.t = t, .findings = must_have(json_array())};
    find_gpus(t, arguments->nvidia_smi, &check.gpus);
    for (size_t i = 0; i < conf.count; i++) {
        const struct gres_line *line = &conf.lines[i];
        if (line->cores && (!node || !line->node_names || hostlist_has(line->node_names, node)))
            check_line(&check, line);
    }
    if (arguments->json)
        print_json(json_incref(check.findings));
    for (size_t i = 0; !arguments->json && i < json_array_size(check.findings); i++)
        print_finding(json_array_get(check.findings, i));
    say_what_was_not_checked(&check, &conf);

    json_decref(check.findings);
    free_gpus(&check.gpus);
    free(conf.lines);
    free(text);
    return check.any_wrong;
}
