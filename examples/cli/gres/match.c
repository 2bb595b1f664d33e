#include "gres/match.h"

#include <stdlib.h>
#include <string.h>

#include "gres/cores.h"
#include "io/messages.h"
#include "io/sets.h"

static int by_file(const void *left, const void *right)
{
    const struct gpu *const *a = left, *const *b = right;
    return strcmp((*a)->file, (*b)->file);
}

static int file_against_gpu(const void *file, const void *item)
{
    const struct gpu *const *gpu = item;
    return strcmp(file, (*gpu)->file);
}

void begin_matching(struct matcher *matcher, const topoidx_t *t, const struct gpus *gpus)
{
    *matcher = (struct matcher){
        .t = t,
        .gpus = gpus,
        .by_file = must_have(calloc(gpus->count + 1, sizeof(const struct gpu *))),
        .near_any = new_set(),
        .free_on_socket =
            must_have(calloc((size_t)must(topoidx_count(t, ABSTRACT_SOCKETS)), sizeof(size_t)))};
    const struct gpu *first = nullptr;
    bool agree = true;
    for (size_t i = 0; i < gpus->count; i++) {
        const struct gpu *gpu = &gpus->list[i];
        if (*gpu->file) {
            matcher->by_file[matcher->known++] = gpu;
            continue;
        }
        int socket = socket_of(t, gpu->near);
        first = first ? first : gpu;
        agree &= gpu->is_located && topoidx_set_equals(gpu->cores, first->cores) &&
                 (socket >= 0 || topoidx_set_equals(gpu->near, first->near));
        must(topoidx_set_union(matcher->near_any, gpu->is_located ? gpu->near : gpu->cores));
        ++*(socket < 0 ? &matcher->free_anywhere : &matcher->free_on_socket[socket]);
    }
    matcher->like_all = agree ? first : nullptr;
    qsort(matcher->by_file, matcher->known, sizeof(const struct gpu *), by_file);
}

void end_matching(struct matcher *matcher)
{
    free(matcher->by_file);
    free(matcher->free_on_socket);
    topoidx_set_free(matcher->near_any);
}

/* "/dev/nvidai4" or "/dev/nvidia*". The driver's other files have a hyphen, or are named here. */
static bool is_mistyped(const char *file)
{
    return !strncmp(file, "/dev/nvi", strlen("/dev/nvi")) && !strchr(file, '-') &&
           strcmp(file, "/dev/nvidiactl") != 0;
}

enum match match_file(const struct matcher *matcher, const char *file, const struct gpu **gpu)
{
    const struct gpus *gpus = matcher->gpus;
    const struct gpu *const *found = bsearch(file, matcher->by_file, matcher->known,
                                             sizeof(const struct gpu *), file_against_gpu);
    *gpu = found ? *found : nullptr;
    if (found)
        return MATCH_KNOWN;
    bool is_nvidia = is_numbered(file, "/dev/nvidia");
    bool is_render_node = is_numbered(file, "/dev/dri/renderD");
    if (!gpus->count)
        return MATCH_UNKNOWN;
    if (!is_nvidia && !is_render_node)
        return is_mistyped(file) ? MATCH_ABSENT : MATCH_UNKNOWN;
    /* A card that gets no line may have a render node, and XML may lack a partition's. */
    if (is_render_node &&
        (gpus->vendor == VENDOR_NVIDIA ||
         (gpus->left_out && topoidx_device_find(matcher->t, strrchr(file, '/') + 1) >= 0)))
        return MATCH_UNKNOWN;
    if (is_nvidia && gpus->vendor != VENDOR_NVIDIA)
        return MATCH_ABSENT;
    if (matcher->known == gpus->count)
        return is_nvidia || gpus->has_indexes ? MATCH_ABSENT : MATCH_UNKNOWN;
    *gpu = matcher->like_all;
    return MATCH_SOME;
}

bool claim_gpu(struct matcher *matcher, int socket)
{
    size_t *left = matcher->free_on_socket[socket] ? &matcher->free_on_socket[socket]
                                                   : &matcher->free_anywhere;
    if (!*left)
        return false;
    --*left;
    return true;
}
