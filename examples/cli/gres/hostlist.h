/* Slurm's lists of names with ranges in brackets: gpu[01-04,07],login1 or /dev/nvidia[0-3]. */
#ifndef CLI_GRES_HOSTLIST_H
#define CLI_GRES_HOSTLIST_H

#include <stddef.h>

static constexpr size_t MOST_NAMES = 65536;

struct names {
    char **list;
    size_t count;
};

bool hostlist_is_valid(const char *list);

/* Never expands the list, which may stand for billions of names. */
bool hostlist_has(const char *list, const char *name);

/* Appends a valid list's names. False past MOST_NAMES in all, or for a name of over 255 bytes. */
[[nodiscard]] bool hostlist_expand(const char *list, struct names *names);
void free_names(struct names *names);

#endif
