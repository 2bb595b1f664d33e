#include "gres/check.h"

#include <string.h>

#include "gres/growing.h"
#include "gres/match.h"
#include "io/cleanup.h"
#include "io/sets.h"

static constexpr size_t MOST_WORK = 1'000'000;

struct check {
    struct node_conf node;
    struct matcher matcher;
    struct report *report;
    size_t position;      /* how many GPUs the lines so far name, which is the next one's index */
    size_t unknown_files; /* how many of those are GPUs whose files the source lacks */
};

/* Notes come once each, so their texts name no line. */
static void add_note(struct report *report, const char *text)
{
    for (size_t i = 0; i < report->notes.count; i++)
        if (!strcmp(report->notes.list[i], text))
            return;
    *APPEND(report->notes.list, report->notes.count) = printable("%s", text);
}

static void overrule(struct verdict *verdict, bool wrong, char *cause)
{
    free(verdict->cause);
    verdict->cause = cause;
    verdict->wrong = wrong;
    verdict->located = false;
}

/* Takes the device's name over. */
static struct verdict *add_verdict(struct check *check, const struct gres_line *line, char *device,
                                   enum match match, const struct gpu *gpu)
{
    struct report *report = check->report;
    struct finding *finding = APPEND(report->findings, report->count);
    *finding = (struct finding){line, device, match == MATCH_KNOWN ? gpu : nullptr, {}};
    struct verdict *verdict = &finding->verdict;
    judge_cores(check->matcher.t, line->cores, gpu && gpu->is_located ? gpu : nullptr,
                match == MATCH_SOME ? check->matcher.near_any : nullptr, verdict);
    if (!verdict->located)
        add_note(
            report,
            !check->matcher.gpus->count
                ? "not checked: which socket each device is on, since this source has no "
                  "GPU; run this on the node, or give its XML or --nvidia-smi FILE"
            : match == MATCH_KNOWN
                ? "not checked: which socket some GPUs are on, since they are near every CPU"
            : check->matcher.known == check->matcher.gpus->count
                ? "not checked: which socket some devices are on, since their files are no GPU's"
                : "not checked: which socket some devices are on, since this source does not "
                  "tell which has which file; the node does, or a snapshot saved there");
    if (check->node.auto_detect && line->is_gpu && !verdict->wrong && !verdict->is_detected)
        overrule(verdict, false,
                 printable("but Slurm drops the GPU if AutoDetect=%.40s finds other cores; write "
                           "AutoDetect=off, or leave Cores= out",
                           check->node.auto_detect));
    return verdict;
}

/* Follows the GPUs that the lines name, and holds each file against the source's. */
static enum match follow_file(struct check *check, const struct gres_line *line, const char *file,
                              const struct gpu **gpu)
{
    const struct gpus *gpus = check->matcher.gpus;
    enum match match = match_file(&check->matcher, file, gpu);
    if (match == MATCH_ABSENT)
        add_fault(check->report, line, printable("no GPU that Slurm can use here has %s", file));
    if (!line->is_gpu || line->files_are_one)
        return match;
    size_t position = check->position++, unknown = gpus->count - check->matcher.known;
    if (match == MATCH_SOME && gpus->has_indexes && ++check->unknown_files > unknown)
        add_fault(check->report, line,
                  printable("with %s, there are more files than the %zu GPUs", file, gpus->count));
    if (match != MATCH_KNOWN || check->node.auto_detect)
        return match;
    if (gpus->has_indexes && *gpu != gpus->list + position)
        add_note(check->report,
                 "the GPUs are not in the order of their indexes, so unless cgroup.conf has "
                 "ConstrainDevices=yes, a job gets the cores of one and the index of another; "
                 "'topoidx gres' writes the order");
    if (gpus->vendor == VENDOR_AMD && !position && !line->flags)
        add_note(check->report, "without Flags=amd_gpu_env, Slurm also sets CUDA_VISIBLE_DEVICES, "
                                "and ROCm applies both variables");
    return match;
}

/* Whatever the minor numbers are, a socket's cores can go to no more files than it has GPUs. */
static void claim_gpus(struct check *check, size_t count, struct verdict *verdict)
{
    if (verdict->wrong || verdict->socket < 0 || !check->matcher.gpus->has_indexes)
        return;
    for (size_t i = 0; i < count; i++) {
        if (!claim_gpu(&check->matcher, verdict->socket)) {
            overrule(verdict, true,
                     printable("more files are given these cores than that socket has GPUs, so "
                               "this line or an earlier one is for another socket"));
            return;
        }
    }
}

/* One verdict for the line, or one for each of its GPUs if they need different values. */
static void check_line(struct check *check, const struct used_line *used)
{
    const struct gres_line *line = used->line;
    AUTO_FREE const struct gpu **known = nullptr;
    const struct gpu *unnamed = nullptr;
    size_t count = 0, some = 0, others = 0, absent = 0;
    bool agree = true;
    for (size_t i = 0; i < used->file_count; i++) {
        const struct gpu *gpu;
        enum match match =
            follow_file(check, line, check->node.files.list[used->first_file + i], &gpu);
        if (match == MATCH_KNOWN) {
            *APPEND(known, count) = gpu;
            agree &= topoidx_set_equals(gpu->cores, known[0]->cores) &&
                     gpu->is_located == known[0]->is_located;
        }
        unnamed = match == MATCH_SOME ? gpu : unnamed;
        some += match == MATCH_SOME;
        absent += match == MATCH_ABSENT;
        others += match == MATCH_UNKNOWN && !line->files_are_one;
    }
    if (!line->cores)
        return;
    const char *subject = line->files ? line->files : line->name ? line->name : "";
    bool is_whole = agree && !some && !others;
    for (size_t i = 0; i < count && !(i && is_whole); i++)
        add_verdict(check, line,
                    is_whole ? printable("%s", subject)
                             : printable("%s of %.80s", known[i]->file, subject),
                    MATCH_KNOWN, known[i]);
    if (!agree)
        add_note(check->report, "a line names GPUs of different sockets: give each socket's GPUs a "
                                "line of their own");
    if ((count || absent) && !some && !others)
        return;
    bool are_gpus = some && !others;
    struct verdict *verdict =
        add_verdict(check, line, printable("%s", subject), are_gpus ? MATCH_SOME : MATCH_UNKNOWN,
                    are_gpus ? unnamed : nullptr);
    if (line->is_gpu && !line->files_are_one && !unnamed)
        claim_gpus(check, some, verdict);
}

static bool gather_lines(const struct gres_conf *conf, const bool *is_used, struct node_conf *node,
                         struct report *report)
{
    for (size_t i = 0; i < conf->count; i++) {
        const struct gres_line *line = &conf->lines[i];
        size_t first = node->files.count;
        if (!is_used[i])
            continue;
        if (line->files && !hostlist_expand(line->files, &node->files))
            return REFUSE(report, "line %zu: past the limit of %zu files a node, of 255 bytes each",
                          line->number, MOST_NAMES);
        *APPEND(node->lines, node->count) =
            (struct used_line){line, first, node->files.count - first};
    }
    report->work += node->count + node->files.count;
    return report->work <= MOST_WORK ||
           REFUSE(report, "past the limit of %zu lines and files, over all kinds of node",
                  MOST_WORK);
}

bool check_node(const topoidx_t *t, const struct gpus *gpus, const struct gres_conf *conf,
                const bool *is_used, struct report *report)
{
    struct check check = {.report = report};
    bool within_limits = gather_lines(conf, is_used, &check.node, report);
    if (within_limits && check.node.count) {
        check_like_slurmd(&check.node, report);
        begin_matching(&check.matcher, t, gpus);
        for (size_t i = 0; i < check.node.count; i++)
            check_line(&check, &check.node.lines[i]);
        end_matching(&check.matcher);
    }
    free(check.node.lines);
    free_names(&check.node.files);
    return within_limits;
}
