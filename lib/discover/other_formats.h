/* What people send in place of a source. */
#ifndef TOPOIDX_DISCOVER_OTHER_FORMATS_H
#define TOPOIDX_DISCOVER_OTHER_FORMATS_H

#include <stddef.h>

/* Says what the data is, and what to ask for. It has a NUL after its size. */
int tix_refuse_other_format(const char *data, size_t size);

#endif
