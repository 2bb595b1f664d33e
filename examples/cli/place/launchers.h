/* A placement as each launcher takes it. */
#ifndef CLI_PLACE_LAUNCHERS_H
#define CLI_PLACE_LAUNCHERS_H

#include <stdio.h>

#include "place/ranks.h"

struct launcher {
    const char *name;
    bool is_slurm, names_host;
    /* Dies if the launcher cannot express the placement. */
    void (*write)(const struct job *job, const char *host, FILE *out);
};

/* Dies if there is none of that name. */
const struct launcher *find_launcher(const char *name);

#endif
