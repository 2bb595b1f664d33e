/* What `gres` and `check-gres` read. All of it dies on input that cannot be used. */
#ifndef CLI_IO_GRES_INPUT_H
#define CLI_IO_GRES_INPUT_H

#include "arguments.h"
#include "gres/conf.h"
#include "gres/gpus.h"
#include "gres/hostlist.h"

/* From the table that --nvidia-smi names, or else from the source. */
void read_gpus(const topoidx_t *t, const struct arguments *arguments, struct gpus *gpus);

/* Exits if --node is given, and is no name or list of them. */
void check_node_option(const struct arguments *arguments);

struct conf_file {
    struct gres_conf conf; /* with the lines of each included file in its place */
    struct names texts;    /* which the lines point into */
    size_t size;
};

void read_conf_file(const char *path, struct conf_file *file);
void free_conf_file(struct conf_file *file);

#endif
