/* Running processes, which belong on this machine and no other. */
#ifndef CLI_IO_PROCESS_H
#define CLI_IO_PROCESS_H

#include "arguments.h"

/* Dies unless the source has this machine's CPUs, in the same cores, sockets and NUMA nodes. */
void require_this_machine(const topoidx_t *t, const struct arguments *arguments);

/* The process that a thread is part of, which for a process is itself. Dies if there is none. */
pid_t process_of(pid_t id);

/* The CPUs of a process, or for the id of another of its threads those of that thread. */
void read_binding(pid_t id, topoidx_set_t *out);

/* The first line of a file that starts with `prefix`, less that, for the caller to free; or NULL.
 */
char *line_of(const char *prefix, const char *path);

#endif
