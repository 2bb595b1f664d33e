#include "gres/match.h"

#include <stdlib.h>
#include <string.h>

#include "gres/hostlist.h"
#include "io/messages.h"

#define MOST_MINORS 256

/* The evidence, from the firmest to the weakest. */
enum witness {
    BY_FILE,
    BY_COMMENT,
    BY_ANY_GPU,
    BY_INDEX,
    WITNESS_COUNT
};

/* `topoidx gres` writes a GPU's label as the comment, or as its first clause. */
static bool comment_names(const char *comment, const char *label)
{
    const char *word = comment ? comment + strspn(comment, BLANKS) : "";
    if (strncmp(word, label, strlen(label)) != 0)
        return false;
    const char *rest = word + strlen(label);
    return !rest[strspn(rest, BLANKS)] || !strncmp(rest, ", nearest", strlen(", nearest"));
}

static bool names_nvidia_file(const struct gres_line *line, size_t minor)
{
    char file[32];
    snprintf(file, sizeof file, "/dev/nvidia%zu", minor);
    return line->files && hostlist_has(line->files, file);
}

static bool points_to(enum witness witness, const struct gres_line *line, const struct gpu *gpu,
                      size_t index)
{
    const char *files = line->files ? line->files : "";
    switch (witness) {
    case BY_FILE:
        return hostlist_has(files, gpu->file);
    case BY_COMMENT:
        return !*gpu->file && !strpbrk(files, "[,") && comment_names(line->comment, gpu->label);
    case BY_ANY_GPU:
        return line->is_gpu;
    default:
        return !*gpu->file && gpu->is_nvidia && names_nvidia_file(line, index);
    }
}

static void gather(enum witness witness, const struct gres_line *line, const struct gpus *gpus,
                   struct match *match)
{
    match->count = 0;
    match->agree = true;
    size_t nvidia_index = 0;
    for (const struct gpu *gpu = gpus->list; gpu < gpus->list + gpus->count; gpu++) {
        if (points_to(witness, line, gpu, nvidia_index)) {
            match->gpus[match->count++] = gpu;
            match->agree &= topoidx_set_equals(gpu->cores, match->gpus[0]->cores);
        }
        nvidia_index += gpu->is_nvidia;
    }
}

void match_gpus(const struct gres_line *line, const struct gpus *gpus, struct match *match)
{
    *match = (struct match){.gpus = must_have(calloc(gpus->count + 1, sizeof(const struct gpu *)))};
    for (enum witness witness = 0; witness < WITNESS_COUNT; witness++) {
        gather(witness, line, gpus, match);
        /* Any GPU will do only where all are on one socket. */
        if (match->count && (witness != BY_ANY_GPU || match->agree)) {
            match->assumed = witness == BY_INDEX;
            match->by_comment = witness == BY_COMMENT && !strchr(match->gpus[0]->label, ':');
            return;
        }
    }
}

int find_absent_file(const struct gres_line *line, const struct gpus *gpus)
{
    bool present[MOST_MINORS] = {false};
    size_t index = 0;
    for (const struct gpu *gpu = gpus->list; gpu < gpus->list + gpus->count; gpu++) {
        if (!gpu->is_nvidia)
            continue;
        size_t minor = *gpu->file ? strtoul(gpu->file + strlen("/dev/nvidia"), nullptr, 10) : index;
        present[minor % MOST_MINORS] = true;
        index++;
    }
    for (int minor = 0; gpus->count && minor < MOST_MINORS; minor++)
        if (!present[minor] && names_nvidia_file(line, (size_t)minor))
            return minor;
    return -1;
}
