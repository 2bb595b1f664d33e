/* Whether one Cores= is right and, if not, what its author most likely did. */
#ifndef CLI_GRES_VERDICT_H
#define CLI_GRES_VERDICT_H

#include "gres/gpus.h"

struct verdict {
    bool wrong;
    bool located;          /* the place of the device is known */
    bool is_detected;      /* the value is the GPU's own cores, which AutoDetect finds */
    int socket;            /* the abstract socket that the value is, or -1 */
    char *cause;           /* or a remark on a right value, or NULL */
    topoidx_set_t *better; /* NULL where the value is right, or the right one cannot be known */
};

/* `gpu` is NULL for an unknown device. `near_any` then has the cores it may be near, or is NULL. */
void judge_cores(const topoidx_t *t, const char *value, const struct gpu *gpu,
                 const topoidx_set_t *near_any, struct verdict *verdict);

void free_verdict(struct verdict *verdict);

#endif
