/* Checking the lines that one node would use. */
#ifndef CLI_GRES_CHECK_H
#define CLI_GRES_CHECK_H

#include "gres/conf.h"
#include "gres/hostlist.h"
#include "gres/verdict.h"

struct finding {
    const struct gres_line *line;
    char *device;          /* whose Cores= is judged, or NULL for a fault of the line itself */
    const struct gpu *gpu; /* where it is known */
    struct verdict verdict;
};

struct report {
    struct finding *findings;
    size_t count;
    struct names notes; /* on what rests on settings that the file does not hold */
    size_t work;        /* the lines and files checked so far, for each kind of node */
    char error[ERROR_SIZE];
};

/* A line that the node uses, and where its files are among the node's. */
struct used_line {
    const struct gres_line *line;
    size_t first_file, file_count;
};

struct node_conf {
    struct used_line *lines;
    size_t count;
    struct names files;
    const char *auto_detect; /* NULL where it is off */
};

/* Adds to the report, for the lines that `is_used` marks. False if they are past a limit. */
[[nodiscard]] bool check_node(const topoidx_t *t, const struct gpus *gpus,
                              const struct gres_conf *conf, const bool *is_used,
                              struct report *report);

/* Adds what slurmd refuses or passes over in lines that it can read, and sets `auto_detect`. */
void check_like_slurmd(struct node_conf *node, struct report *report);

/* Takes the cause over. */
void add_fault(struct report *report, const struct gres_line *line, char *cause);

/* Sorts the findings by line, and drops those that several nodes have in common. */
void tidy_report(struct report *report);
void free_report(struct report *report);

#endif
