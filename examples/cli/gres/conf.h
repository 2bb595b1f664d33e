/* Reading gres.conf. */
#ifndef CLI_GRES_CONF_H
#define CLI_GRES_CONF_H

#include "gres/parsing.h"

/* The texts are NULL where the line lacks them. */
struct gres_line {
    size_t number;
    const char *node_names, *name, *files, *cores, *comment;
    bool is_gpu;
};

struct gres_conf {
    struct gres_line *lines; /* those with a Name=, for the caller to free, also after a failure */
    size_t count;
    bool has_include;
    char error[ERROR_SIZE];
};

bool parse_gres_conf(char *text, struct gres_conf *conf);

#endif
