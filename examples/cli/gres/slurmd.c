/* What slurmd refuses or passes over, among lines that it can read. */
#include <stdcountof.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "gres/check.h"
#include "io/cleanup.h"
#include "io/messages.h"

#define FAULT(line, ...) add_fault(report, line, printable(__VA_ARGS__))

static constexpr unsigned NO_GPU_ENV = 1;
static constexpr unsigned EVERY_GPU_ENV = ~0U;

struct named_file {
    const struct gres_line *line;
    const char *file; /* or "" for the line as a whole */
};

/* A bit for each of the words that a value holds. Slurm looks for them anywhere in it. */
static unsigned find_words(const char *value, const char *const *words, size_t count)
{
    unsigned found = 0;
    for (size_t i = 0; value && i < count; i++)
        found |= strcasestr(value, words[i]) ? 1U << i : 0;
    return found;
}

static unsigned detectors_of(const char *value)
{
    static const char *const words[] = {"full", "nvml", "rsmi", "oneapi", "nrt", "nvidia"};
    return find_words(value, words, countof(words));
}

static unsigned variables_of(const char *flags)
{
    static const char *const words[] = {"no_gpu_env", "nvidia_gpu_env", "amd_gpu_env",
                                        "intel_gpu_env", "opencl_env"};
    return find_words(flags, words, countof(words));
}

/* A node's own setting outweighs the one for all, of which the last counts. */
static void check_auto_detect(struct node_conf *node, struct report *report)
{
    const char *own = nullptr, *general = nullptr;
    for (size_t i = 0; i < node->count; i++) {
        const struct gres_line *line = node->lines[i].line;
        const char *value = line->auto_detect;
        if (!value)
            continue;
        if (!detectors_of(value) && strcasecmp(value, "off") != 0)
            FAULT(line,
                  "Slurm has no AutoDetect=%.40s, so it detects nothing; it has nvml, nvidia, "
                  "rsmi, oneapi, nrt and off",
                  value);
        else if (line->node_names && own && detectors_of(own) != detectors_of(value))
            FAULT(line, "an earlier line gives this node AutoDetect=%.40s, so slurmd dies", own);
        *(line->node_names ? &own : &general) = value;
    }
    const char *chosen = own ? own : general;
    node->auto_detect = detectors_of(chosen) ? chosen : nullptr;
}

static void check_count(const struct used_line *used, struct report *report)
{
    const struct gres_line *line = used->line;
    char *suffix;
    long long count = strtoll(line->count, &suffix, 10);
    bool is_multiple =
        *suffix && strchr("kKmMgGtTpP", *suffix) &&
        (!suffix[1] || !strcasecmp(suffix + 1, "b") || !strcasecmp(suffix + 1, "ib"));
    bool is_shared = !strcasecmp(line->name, "mps") || !strcasecmp(line->name, "shard");
    size_t devices = line->files_are_one ? 1 : used->file_count;
    if (*suffix && !is_multiple)
        FAULT(line, "Count=%.40s is no number, so slurmd dies", line->count);
    else if (line->files && !is_shared && (is_multiple || count != (long long)devices))
        FAULT(line, "Count=%.40s is not its number of devices, %zu, so slurmd dies", line->count,
              devices);
}

static void check_files(const struct node_conf *node, const struct used_line *used,
                        struct report *report)
{
    const struct gres_line *line = used->line;
    if (line->is_gpu && !line->files && !node->auto_detect && !line->fault)
        FAULT(line, "without File= or AutoDetect=, slurmd passes over a GPU");
    if (line->files_are_one && used->file_count < 2)
        FAULT(line, "MultipleFiles= has one file, so slurmd dies; write File=");
    for (size_t i = 0; i < used->file_count; i++) {
        const char *file = node->files.list[used->first_file + i];
        if (*file != '/') {
            FAULT(line, "File=%s is not the path of a device, so slurmd dies", file);
            return;
        }
    }
}

/* A line without such flags takes those before it, and the first takes them all. */
static void check_flags(const struct node_conf *node, struct report *report)
{
    unsigned before = 0;
    for (size_t i = 0; i < node->count; i++) {
        const struct gres_line *line = node->lines[i].line;
        unsigned variables = variables_of(line->flags);
        if (!line->is_gpu)
            continue;
        if (variables & NO_GPU_ENV && variables != NO_GPU_ENV)
            FAULT(line, "no_gpu_env stands beside a flag that sets a variable, so slurmd dies");
        else if (variables && before && variables != before)
            FAULT(line, "Flags=%.80s differs from the GPU line before it, so slurmd dies",
                  line->flags);
        before = variables ? variables : before ? before : EVERY_GPU_ENV;
    }
}

static int by_name_and_file(const void *left, const void *right)
{
    const struct named_file *a = left, *b = right;
    int order = strcasecmp(a->line->name, b->line->name);
    order = order ? order : strcmp(a->file, b->file);
    return order ? order : (a->line > b->line) - (a->line < b->line);
}

static void compare_with_first(const struct gres_line *line, const struct gres_line *first,
                               struct report *report)
{
    if (!line->files != !first->files || !line->type != !first->type)
        FAULT(line, "only some lines of Name=%.40s have %s=, so slurmd dies", line->name,
              !line->files != !first->files ? "File" : "Type");
    else if (!line->files && !line->type)
        FAULT(line, "Name=%.40s comes again without File= or Type=, so slurmd dies", line->name);
}

/* Sorted, each name has its lines in order, and then its files with equal ones side by side. */
static void check_lines_of_each_name(const struct node_conf *node, struct report *report)
{
    AUTO_FREE struct named_file *all =
        must_have(calloc(node->count + node->files.count + 1, sizeof *all));
    size_t count = 0;
    for (const struct used_line *used = node->lines; used < node->lines + node->count; used++) {
        if (!used->line->name)
            continue;
        if (!used->line->fault) /* or it may only seem to lack a key */
            all[count++] = (struct named_file){used->line, ""};
        for (size_t i = 0; !used->line->files_are_one && i < used->file_count; i++)
            all[count++] = (struct named_file){used->line, node->files.list[used->first_file + i]};
    }
    qsort(all, count, sizeof *all, by_name_and_file);
    for (size_t first = 0, i = 1; i < count; i++) {
        if (strcasecmp(all[i].line->name, all[first].line->name) != 0 ||
            strcmp(all[i].file, all[first].file) != 0)
            first = i;
        else if (!*all[i].file)
            compare_with_first(all[i].line, all[first].line, report);
        else if (*all[i].file == '/')
            FAULT(all[i].line, "%s is named twice, so slurmd dies", all[i].file);
    }
}

void check_like_slurmd(struct node_conf *node, struct report *report)
{
    check_auto_detect(node, report);
    for (const struct used_line *used = node->lines; used < node->lines + node->count; used++) {
        check_files(node, used, report);
        if (used->line->name && used->line->count)
            check_count(used, report);
    }
    check_flags(node, report);
    check_lines_of_each_name(node, report);
}
