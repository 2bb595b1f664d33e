/* Which GPUs a line of gres.conf is about. */
#ifndef CLI_GRES_MATCH_H
#define CLI_GRES_MATCH_H

#include "gres/conf.h"
#include "gres/gpus.h"

struct match {
    const struct gpu **gpus; /* for the caller to free */
    size_t count;
    bool agree;      /* they all want the same Cores= */
    bool assumed;    /* /dev/nvidiaN was taken for the Nth GPU */
    bool by_comment; /* nothing but a comment such as "GPU1" said which it is */
};

void match_gpus(const struct gres_line *line, const struct gpus *gpus, struct match *match);

/* The N of a /dev/nvidiaN that a line names and no GPU accounts for, or -1. */
int find_absent_file(const struct gres_line *line, const struct gpus *gpus);

#endif
