/* Slurm's lists of names with ranges in brackets: gpu[01-04,07],login1 or /dev/nvidia[0-3]. */
#ifndef CLI_GRES_HOSTLIST_H
#define CLI_GRES_HOSTLIST_H

bool hostlist_is_valid(const char *list);

/* Never expands the list, which may stand for billions of names. */
bool hostlist_has(const char *list, const char *name);

#endif
