/* Ranks drawn against the machine's sockets, nodes and cores. */
#ifndef CLI_PICTURE_PICTURE_H
#define CLI_PICTURE_PICTURE_H

#include <topoidx.h>

/* Sets are physical PUs. All but `label` and `pus` may be NULL. */
struct picture_row {
    const char *label; /* such as "rank 3" */
    const topoidx_set_t *pus;
    const topoidx_set_t *faulty; /* those of `pus` that are drawn as a fault */
    const topoidx_set_t *gpu;    /* where the rank's GPU is, if that is to be shown */
    const char *note;            /* a few words after the row */
};

/*
 * Prints a heading, the rows and a key on standard output. A mark stands for a thread, a core or
 * several cores, whichever fits the terminal. `available` are the PUs that the ranks could have
 * had.
 */
void print_picture(const topoidx_t *t, const topoidx_set_t *available,
                   const struct picture_row *rows, size_t count);

#endif
