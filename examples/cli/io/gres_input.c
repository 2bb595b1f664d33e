#include "io/gres_input.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "gres/growing.h"
#include "io/cleanup.h"
#include "io/input.h"

static constexpr size_t LARGEST_CONF = 4 << 20; /* with all that it includes */
static constexpr size_t MOST_INCLUDES = 4096;
static constexpr int DEEPEST_INCLUDE = 16;

void read_gpus(const topoidx_t *t, const struct arguments *arguments, struct gpus *gpus)
{
    const char *path = arguments->nvidia_smi;
    AUTO_FREE char *text = path ? read_text(path) : nullptr;
    struct smi_table table;
    if (text && !parse_nvidia_smi(text, &table))
        die("%s: %s", name_of_input(path), table.error);
    if (!(text ? gpus_of_table(t, &table, gpus) : gpus_of_machine(t, gpus)))
        die("%s", gpus->error);
}

void check_node_option(const struct arguments *arguments)
{
    const char *node = arguments->node;
    if (node && (!node[strspn(node, ",")] || node[strspn(node, LETTERS DIGITS "._-[],")] ||
                 !hostlist_is_valid(node)))
        die_of_usage("--node: \"%s\" is not a node name or a range of them", node);
}

/* slurmd looks for an included file beside the one that names it. */
static char *path_of_included(const char *outer, const char *name)
{
    const char *slash = strrchr(outer, '/');
    char *path = nullptr;
    if (*name == '/')
        return must_have(strdup(name));
    return must_have(
        asprintf(&path, "%.*s/%s", slash ? (int)(slash - outer) : 1, slash ? outer : ".", name) < 0
            ? nullptr
            : path);
}

/* Returns why a file cannot be included, or NULL. A pipe or a device could block for ever. */
static char *refuse_included(const char *path)
{
    struct stat status;
    if (access(path, R_OK) != 0 || stat(path, &status) != 0)
        return printable("%.200s cannot be read here (%m); slurmd dies without it", path);
    return S_ISREG(status.st_mode) ? nullptr : printable("%.200s is not a regular file", path);
}

/* Not read_text, which would hide what slurmd dies on. */
static void read_lines(struct conf_file *file, const char *path, const char *included_as, int depth)
{
    size_t size;
    char *whole = read_whole(path, LARGEST_CONF, &size);
    if (strlen(whole) != size)
        die("%s: it holds NUL bytes, so it is binary or UTF-16; slurmd reads only plain text",
            name_of_input(path));
    if ((file->size += size) > LARGEST_CONF || file->texts.count > MOST_INCLUDES)
        die("%s: past the limit of %zu MiB, in %zu included files", name_of_input(path),
            LARGEST_CONF >> 20, MOST_INCLUDES);
    if (depth > DEEPEST_INCLUDE)
        die("%s: included more than %d deep; does it include itself?", path, DEEPEST_INCLUDE);
    struct conf_reader reader = {.rest = must_have(strdup(whole))};
    free(whole);
    *APPEND(file->texts.list, file->texts.count) = reader.rest;
    for (struct gres_line line; read_gres_line(&reader, &line);) {
        AUTO_FREE char *inner = line.include ? path_of_included(path, line.include) : nullptr;
        char *refusal = inner ? refuse_included(inner) : nullptr;
        if (refusal) {
            free(line.fault);
            line.fault = refusal;
        }
        line.included_as = included_as;
        *APPEND(file->conf.lines, file->conf.count) = line;
        if (inner && !refusal)
            read_lines(file, inner, line.include, depth + 1);
    }
}

void read_conf_file(const char *path, struct conf_file *file)
{
    *file = (struct conf_file){};
    read_lines(file, path, nullptr, 0);
    for (size_t i = 0; i < file->conf.count; i++) {
        const struct gres_line *line = &file->conf.lines[i];
        if (line->name || line->auto_detect || line->include || line->node_names || line->files)
            return;
    }
    die("%s: it has no gres.conf lines, such as Name=gpu File=/dev/nvidia0", name_of_input(path));
}

void free_conf_file(struct conf_file *file)
{
    for (size_t i = 0; i < file->conf.count; i++)
        free(file->conf.lines[i].fault);
    free(file->conf.lines);
    free_names(&file->texts);
}
