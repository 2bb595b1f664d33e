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
    bool any_wrong, any_assumed, any_by_comment, any_without_gpu;
    const char *auto_detect;
};

/* `node` may also be the very range that the line has. */
static bool is_for(const struct gres_line *line, const char *node)
{
    return line->node_names &&
           (!strcmp(line->node_names, node) || hostlist_has(line->node_names, node));
}

static bool names_node(const struct gres_conf *conf, const char *node)
{
    for (size_t i = 0; i < conf->count; i++)
        if (is_for(&conf->lines[i], node))
            return true;
    return false;
}

/* Returns NULL where every line is for the same nodes. */
static const char *choose_node(const struct gres_conf *conf, const struct arguments *arguments)
{
    const char *first = nullptr, *other = nullptr;
    bool any_for_all = false;
    for (size_t i = 0; i < conf->count; i++) {
        const char *names = conf->lines[i].node_names;
        if (names && first && strcmp(names, first) != 0)
            other = names;
        first = first ? first : names;
        any_for_all |= !names && conf->lines[i].cores;
    }
    if (arguments->node && first && !names_node(conf, arguments->node))
        (any_for_all ? note : die)("no NodeName= in the file matches \"%s\"", arguments->node);
    if (!arguments->node && first && !other && any_for_all)
        note("the lines for %s are checked too; for another node, give --node NAME", first);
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
                        const char *subject, const struct verdict *verdict)
{
    char *cores = printable("%s", line->cores), *about = printable("%s", subject);
    const char *word = verdict->wrong ? "wrong" : verdict->located ? "right" : "accepted";
    json_t *finding =
        must_have(json_pack("{sIssssssss?}", "line", (json_int_t)line->number, "device", about,
                            "cores", cores, "verdict", word, "cause", verdict->cause));
    put(finding, "write", verdict->better ? json_of(verdict->better, TOPOIDX_LIST) : json_null());
    put(finding, "gpu", gpu ? json_string(gpu->label) : json_null());
    append(check->findings, finding);
    check->any_wrong |= verdict->wrong;
    check->any_without_gpu |= !verdict->located;
    free(cores);
    free(about);
}

static void check_for_gpu(struct check *check, const struct gres_line *line, const struct gpu *gpu,
                          const char *subject)
{
    struct verdict verdict;
    judge_cores(check->t, line->cores, gpu, line->is_gpu ? &check->gpus : nullptr, &verdict);
    add_finding(check, line, gpu, subject, &verdict);
    free_verdict(&verdict);
}

/* One finding for the line, or one for each of its GPUs if they need different values. */
static void check_line(struct check *check, const struct gres_line *line)
{
    struct match match;
    match_gpus(line, &check->gpus, &match);
    check->any_assumed |= match.assumed;
    check->any_by_comment |= match.by_comment;
    const char *subject = line->files ? line->files : line->name;
    if (match.agree) {
        check_for_gpu(check, line, match.count ? match.gpus[0] : nullptr, subject);
    } else if (is_all_cores(check->t, line->cores)) {
        add_finding(check, line, nullptr, subject,
                    &(struct verdict){.located = true, .cause = "but it gives no affinity"});
    } else {
        for (size_t i = 0; i < match.count; i++) {
            const struct gpu *gpu = match.gpus[i];
            char *part = printable("%s of %s", *gpu->file ? gpu->file : gpu->label, subject);
            check_for_gpu(check, line, gpu, part);
            free(part);
        }
    }
    if (!match.agree)
        note(
            "line %zu names GPUs of different sockets: give each socket's GPUs a line of their own",
            line->number);
    int absent = find_absent_file(line, &check->gpus);
    if (absent >= 0)
        note("line %zu names /dev/nvidia%d, but no GPU here has that file", line->number, absent);
    free(match.gpus);
}

static void print_finding(json_t *finding)
{
    const char *cause = json_string_value(json_object_get(finding, "cause"));
    const char *better = json_string_value(json_object_get(finding, "write"));
    printf("line %" JSON_INTEGER_FORMAT ": %s: Cores=%s is %s",
           json_integer_value(json_object_get(finding, "line")),
           json_string_value(json_object_get(finding, "device")),
           json_string_value(json_object_get(finding, "cores")),
           json_string_value(json_object_get(finding, "verdict")));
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
    if (check->any_by_comment)
        note("not checked: that each File= is the GPU which its line's comment names");
    if (check->auto_detect && strcasecmp(check->auto_detect, "off") != 0 &&
        json_array_size(check->findings))
        note("not checked: what AutoDetect=%s finds; Slurm drops a GPU whose Cores= differs from "
             "that, so write AutoDetect=off or leave Cores= out",
             check->auto_detect);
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
        if (node && line->node_names && !is_for(line, node))
            continue;
        /* A node's own setting outweighs the one for all. */
        if (line->auto_detect && (line->node_names || !check.auto_detect))
            check.auto_detect = line->auto_detect;
        if (line->cores)
            check_line(&check, line);
    }
    if (arguments->json)
        print_json(json_incref(check.findings));
    for (size_t i = 0; !arguments->json && i < json_array_size(check.findings); i++)
        print_finding(json_array_get(check.findings, i));
    say_what_was_not_checked(&check, &conf);
    note_holes(t);

    json_decref(check.findings);
    free_gpus(&check.gpus);
    free(conf.lines);
    free(text);
    return check.any_wrong;
}
