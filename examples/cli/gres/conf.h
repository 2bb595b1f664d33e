/* Reading gres.conf. */
#ifndef CLI_GRES_CONF_H
#define CLI_GRES_CONF_H

#include "gres/parsing.h"

/* The texts are NULL where the line lacks them. */
struct gres_line {
    size_t number;
    const char *node_names, *name, *files, *cores, *auto_detect, *comment;
    bool is_gpu;
};

struct gres_conf {
    struct gres_line *lines; /* with Name= or AutoDetect=; the caller frees them, even on failure */
    size_t count;
    bool has_include;
    char error[ERROR_SIZE];
};

bool parse_gres_conf(char *text, struct gres_conf *conf);

#endif
