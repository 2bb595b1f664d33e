#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command.h"
#include "gres/check.h"
#include "io/cleanup.h"
#include "io/gres_input.h"
#include "io/input.h"
#include "io/layout.h"
#include "io/messages.h"
#include "io/sets.h"
#include "io/source.h"
#include "io/table.h"

static constexpr size_t MOST_NODES_TIMES_BYTES = 500'000'000;

static bool names_node(const struct gres_conf *conf, const char *node)
{
    for (size_t i = 0; i < conf->count; i++)
        if (conf->lines[i].node_names && hostlist_has(conf->lines[i].node_names, node))
            return true;
    return false;
}

static bool has_lines_for_all(const struct gres_conf *conf)
{
    for (size_t i = 0; i < conf->count; i++)
        if (conf->lines[i].name && !conf->lines[i].node_names)
            return true;
    return false;
}

/* Without --node. Returns NULL where every line is for the same nodes. */
static const char *choose_node(const struct gres_conf *conf, const struct arguments *arguments)
{
    const char *first = nullptr, *other = nullptr;
    for (size_t i = 0; i < conf->count; i++) {
        const char *names = conf->lines[i].node_names;
        if (names && first && strcmp(names, first) != 0)
            other = names;
        first = first ? first : names;
    }
    if (first && !other && has_lines_for_all(conf))
        note("the lines for %s are checked too; for another node, give --node NAME", first);
    if (!other)
        return nullptr;
    static char host[HOST_NAME_MAX + 1];
    if (is_this_machine(arguments) && gethostname(host, sizeof host) == 0) {
        *strchrnul(host, '.') = '\0';
        if (names_node(conf, host))
            return host;
    }
    die("the file has lines for several kinds of node (%s and %s): choose one with --node NAME",
        first, other);
}

/* Marks a node's lines, and returns a text that is equal for nodes with the same lines. */
static char *mark_lines(const struct gres_conf *conf, const char *node, bool *is_used)
{
    char *key = nullptr;
    size_t size;
    FILE *stream = must_have(open_memstream(&key, &size));
    for (size_t i = 0; i < conf->count; i++) {
        const char *names = conf->lines[i].node_names;
        is_used[i] = !names || !node || hostlist_has(names, node);
        if (names && is_used[i])
            fprintf(stream, "%zu ", i);
    }
    return must_have(fclose(stream) ? nullptr : key);
}

/* Nodes of a range may have different lines, so each kind among them is checked. */
static void check_nodes(const topoidx_t *t, const struct gpus *gpus, const struct gres_conf *conf,
                        const char *range, struct report *report)
{
    [[gnu::cleanup(free_names)]] struct names nodes = {};
    size_t named_bytes = 0;
    for (size_t i = 0; i < conf->count; i++)
        named_bytes += conf->lines[i].node_names ? strlen(conf->lines[i].node_names) : 0;
    if (range && (!hostlist_expand(range, &nodes) ||
                  nodes.count * (conf->count + named_bytes) > MOST_NODES_TIMES_BYTES))
        die("--node: past the limit of %zu nodes, or of %zu for nodes times the file's lines and "
            "bytes of NodeName=; check fewer at a time",
            MOST_NAMES, MOST_NODES_TIMES_BYTES);
    AUTO_FREE bool *is_used = must_have(calloc(conf->count + 1, sizeof *is_used));
    AUTO_JSON seen = must_have(json_object());
    for (size_t i = 0; i < nodes.count || !i; i++) {
        const char *node = nodes.count ? nodes.list[i] : nullptr;
        AUTO_FREE char *key = mark_lines(conf, node, is_used);
        if (json_object_get(seen, key))
            continue;
        put(seen, key, json_true());
        if (node && named_bytes && !*key)
            (has_lines_for_all(conf) ? note : die)("no NodeName= in the file matches \"%s\"", node);
        if (!check_node(t, gpus, conf, is_used, report))
            die("%s", report->error);
    }
}

static const char *word_for(const struct verdict *verdict)
{
    return verdict->wrong ? "wrong" : verdict->located ? "right" : "accepted";
}

static json_t *describe(const struct finding *finding)
{
    const struct gres_line *line = finding->line;
    const struct verdict *verdict = &finding->verdict;
    AUTO_FREE char *cores = finding->device ? printable("%s", line->cores) : nullptr;
    AUTO_FREE char *file = line->included_as ? printable("%s", line->included_as) : nullptr;
    return must_have(json_pack(
        "{sI ss? ss? ss ss? ss? ss? ss?}", "line", (json_int_t)line->number, "device",
        finding->device, "cores", cores, "verdict", word_for(verdict), "cause", verdict->cause,
        "write", verdict->better ? text_of(verdict->better, TOPOIDX_LIST) : nullptr, "gpu",
        finding->gpu ? finding->gpu->label : nullptr, "included", file));
}

static void print_finding(const struct finding *finding)
{
    const struct gres_line *line = finding->line;
    const struct verdict *verdict = &finding->verdict;
    AUTO_FREE char *place = line->included_as
                                ? printable("%s, line %zu", line->included_as, line->number)
                                : printable("line %zu", line->number);
    AUTO_FREE char *subject =
        finding->device ? printable(": %s: Cores=%s", finding->device, line->cores) : nullptr;
    printf("%s%s is %s", place, subject ? subject : "", word_for(verdict));
    if (verdict->cause)
        printf(": %s", verdict->cause);
    if (verdict->better)
        printf("; write Cores=%s%s", text_of(verdict->better, TOPOIDX_LIST),
               verdict->located ? "" : " if the device is near those");
    putchar('\n');
}

/* Returns whether anything is wrong. */
static bool print_report(const struct report *report, bool as_json)
{
    AUTO_JSON findings = must_have(json_array());
    bool any_wrong = false;
    for (size_t i = 0; i < report->count; i++) {
        any_wrong |= report->findings[i].verdict.wrong;
        if (as_json)
            append(findings, describe(&report->findings[i]));
        else
            print_finding(&report->findings[i]);
    }
    if (as_json)
        print_json(json_incref(findings));
    if (!report->count)
        note("no fault was found, and no line has Cores=");
    for (size_t i = 0; i < report->notes.count; i++)
        note("%s", report->notes.list[i]);
    return any_wrong;
}

static int run(const topoidx_t *t, const struct arguments *arguments)
{
    check_node_option(arguments);
    [[gnu::cleanup(free_conf_file)]] struct conf_file file;
    [[gnu::cleanup(free_gpus)]] struct gpus gpus;
    [[gnu::cleanup(free_report)]] struct report report = {};
    read_conf_file(arguments->operands[0], &file);
    read_gpus(t, arguments, &gpus);
    const struct gres_conf *conf = &file.conf;
    for (size_t i = 0; i < conf->count; i++)
        if (conf->lines[i].fault)
            add_fault(&report, &conf->lines[i], printable("%s", conf->lines[i].fault));
    check_nodes(t, &gpus, conf, arguments->node ? arguments->node : choose_node(conf, arguments),
                &report);
    tidy_report(&report);
    for (size_t i = 0; i < report.count; i++)
        if (report.findings[i].device && !must(topoidx_get_layout(t, TOPOIDX_LAYOUT_EVEN)))
            die("cannot check: the machine is uneven, so Slurm's cores are not its real ones (see "
                "'topoidx layout'); leave Cores= out there");
    bool any_wrong = print_report(&report, arguments->json);
    note_slurm_differences(t);
    return any_wrong;
}

const struct command check_gres_command = {
    .name = "check-gres",
    .usage = "FILE",
    .summary = "find what is wrong in a gres.conf",
    .group = GROUP_ADMIN,
    .takes = TAKES_NVIDIA_SMI | TAKES_NODE,
    .fewest_operands = 1,
    .most_operands = 1,
    .devices = DEVICES_IF_ANY,
    .run = run,
};
