/* Reading gres.conf as slurmd does, but going on past what it cannot read. */
#ifndef CLI_GRES_CONF_H
#define CLI_GRES_CONF_H

#include "gres/parsing.h"

/* The texts are NULL where the line lacks them. */
struct gres_line {
    const char *included_as; /* the name of its file, or NULL in the outermost */
    size_t number;
    const char *node_names, *name, *files, *cores, *auto_detect, *type, *count, *flags, *links;
    const char *include;
    bool is_gpu;
    bool files_are_one; /* MultipleFiles= */
    char *fault;        /* why slurmd cannot use it on any node; the caller frees it */
};

struct gres_conf {
    struct gres_line *lines;
    size_t count;
};

struct conf_reader {
    char *rest; /* at first the whole text, which is cut up in place */
    size_t number;
};

/* False after the last. Empty lines and comments are passed over. */
bool read_gres_line(struct conf_reader *reader, struct gres_line *line);

#endif
