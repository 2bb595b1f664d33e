/* The cpuset of another process, which the library does not read. */
#ifndef CLI_IO_CPUSET_H
#define CLI_IO_CPUSET_H

#include <topoidx.h>

/* The CPUs of the cpuset that a process or thread is in. False if they cannot be known. */
bool read_cpuset(pid_t id, topoidx_set_t *out);

/* Whether a process or thread is known to be in the caller's cpuset. */
bool shares_our_cpuset(pid_t id);

#endif
