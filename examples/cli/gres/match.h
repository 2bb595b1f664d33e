/* Which GPU a file of gres.conf is, as far as the source tells. */
#ifndef CLI_GRES_MATCH_H
#define CLI_GRES_MATCH_H

#include "gres/gpus.h"

struct matcher {
    const topoidx_t *t;
    const struct gpus *gpus;
    const struct gpu **by_file; /* those whose files are known */
    size_t known;

    /* The GPUs whose files are unknown: any of their vendor's files may be any of them. */
    const struct gpu *like_all; /* one of them, if they all want the same Cores= */
    topoidx_set_t *near_any;    /* the abstract cores that are near some */
    size_t *free_on_socket;     /* how many of one socket no file has claimed */
    size_t free_anywhere;       /* likewise of those that are near several */
};

enum match {
    MATCH_KNOWN,   /* it is that GPU */
    MATCH_SOME,    /* it is one of the GPUs whose files are unknown */
    MATCH_ABSENT,  /* no GPU that can be used has it */
    MATCH_UNKNOWN, /* it may be any device */
};

void begin_matching(struct matcher *matcher, const topoidx_t *t, const struct gpus *gpus);
void end_matching(struct matcher *matcher);

/* `gpu` gets the GPU, or one that wants the same Cores=, or NULL. */
enum match match_file(const struct matcher *matcher, const char *file, const struct gpu **gpu);

/* Sets one GPU of unknown file aside for a file on that abstract socket, if one is left. */
bool claim_gpu(struct matcher *matcher, int socket);

#endif
