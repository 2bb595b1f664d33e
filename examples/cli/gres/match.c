#include "gres/match.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "gres/hostlist.h"
#include "io/messages.h"

/* The evidence, from the firmest to the weakest. */
enum witness {
    BY_FILE,
    BY_COMMENT,
    BY_ANY_GPU,
    BY_INDEX,
    WITNESS_COUNT
};

/* `topoidx gres` starts a line's comment with the GPU's label. */
static bool comment_names(const char *comment, const char *label)
{
    const char *word = comment ? comment + strspn(comment, BLANKS) : "";
    return !strncmp(word, label, strlen(label)) && !isalnum((unsigned char)word[strlen(label)]);
}

static bool points_to(enum witness witness, const struct gres_line *line, const struct gpu *gpu,
                      size_t index)
{
    const char *files = line->files ? line->files : "";
    char assumed_file[sizeof gpu->file];
    switch (witness) {
    case BY_FILE:
        return hostlist_has(files, gpu->file);
    case BY_COMMENT:
        return !*gpu->file && !strpbrk(files, "[,") && comment_names(line->comment, gpu->label);
    case BY_ANY_GPU:
        return line->is_gpu;
    default:
        snprintf(assumed_file, sizeof assumed_file, "/dev/nvidia%zu", index);
        return !*gpu->file && gpu->is_nvidia && hostlist_has(files, assumed_file);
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
            return;
        }
    }
}
