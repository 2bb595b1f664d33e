/* The library's cleaning of pasted lines: a helper for text, which knows nothing of its index. */
#ifndef CLI_IO_PASTE_H
#define CLI_IO_PASTE_H

#include "../../../lib/base/paste.h"

[[nodiscard]] static inline char *clean_pasted_line(char *line)
{
    return tix_clean_pasted_line(line);
}

#endif
