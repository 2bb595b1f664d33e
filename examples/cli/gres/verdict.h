/* Whether one Cores= is right and, if not, what its author most likely did. */
#ifndef CLI_GRES_VERDICT_H
#define CLI_GRES_VERDICT_H

#include "gres/gpus.h"

struct verdict {
    bool wrong;
    bool located;          /* the place of the device is known */
    char *cause;           /* or a remark on a right value, or NULL */
    topoidx_set_t *better; /* NULL where the value is right, or the right one cannot be known */
};

/* `gpu` is NULL for an unknown device. `candidates` then has those it may be, or is NULL. */
void judge_cores(const topoidx_t *t, const char *value, const struct gpu *gpu,
                 const struct gpus *candidates, struct verdict *verdict);

bool is_all_cores(const topoidx_t *t, const char *value);

void free_verdict(struct verdict *verdict);

#endif
