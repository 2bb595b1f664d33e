#ifndef TOPOIDX_OPEN_THIS_MACHINE_H
#define TOPOIDX_OPEN_THIS_MACHINE_H

#include <topoidx.h>

/* From the node's snapshot where that gives discovery's answers, and else by discovery. */
int tix_open_this_machine(topoidx_t **out, const topoidx_options_t *options);

#endif
