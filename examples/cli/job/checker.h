/* A job's hosts, put before the rules one at a time, and the answer that comes of it. */
#ifndef CLI_JOB_CHECKER_H
#define CLI_JOB_CHECKER_H

#include "arguments.h"
#include "job/job.h"
#include "job/rules.h"
#include "place/gpu_list.h"

struct checker {
    const topoidx_t *t;
    const struct arguments *arguments;
    const struct job *job;
    struct gpu_list gpus;
    topoidx_set_t **gpu_cpus; /* by device */
    struct judge *judge;

    const struct host *host; /* the one in hand */
    struct judged_host judged;
    unsigned problems; /* those of all its ranks */
    bool has_problem;  /* any host so far */
};

extern const char *const problem_names[PROBLEM_COUNT];

/* All of these die on an error. */
void open_checker(struct checker *checker, const topoidx_t *t, const struct arguments *arguments,
                  const struct job *job);
void check_host(struct checker *checker, const struct host *host);
void close_checker(struct checker *checker);

/* The host in hand as a picture, a sentence for each problem, and the command that mends them. */
void explain_host(const struct checker *checker);
void print_mend(const struct checker *checker);

/* Each host, or each finding as JSON. */
void print_findings(struct checker *checker);
void print_findings_as_json(struct checker *checker);

#endif
