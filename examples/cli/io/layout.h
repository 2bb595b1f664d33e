/* The scheduler's layout in words, and where Slurm would see another. */
#ifndef CLI_IO_LAYOUT_H
#define CLI_IO_LAYOUT_H

#include <topoidx.h>

/* As in slurm.conf, or empty where the source does not tell. It lasts until the next call. */
const char *layout_line(const topoidx_t *t);

/* Says why the machine is uneven, if it is. */
void note_unevenness(const topoidx_t *t);

/* Says where slurmd would count otherwise, map abstract ids to other CPUs, or die. */
void note_slurm_differences(const topoidx_t *t);

#endif
