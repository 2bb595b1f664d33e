/* A job as a log tells it: ranks, the hosts that they ran on, and how each was bound. */
#ifndef CLI_JOB_JOB_H
#define CLI_JOB_JOB_H

#include <jansson.h>
#include <topoidx.h>

constexpr int MAX_RANKS = 1 << 22; /* in all steps together */
constexpr int MAX_HOST_RANKS = 1 << 16;
constexpr size_t MAX_HOST_NAME = 255;
constexpr size_t MAX_WORDS_KEPT = 256 << 20; /* bytes for different host names and bindings */

/* The ways to write a binding. They are letters because each is kept in front of its text. */
enum form : char {
    FORM_UNBOUND = 'u',
    FORM_GARBLED = 'g',  /* the rest of a list, which is refused unless the list is dropped */
    FORM_MASK = 'm',     /* 0xf0 */
    FORM_LIST = 'l',     /* 4-7 */
    FORM_SET = 's',      /* a SET, as the command takes it */
    FORM_PICTURE = 'p',  /* [BB/..][../..] */
    FORM_WORDS = 'w',    /* socket 0[core 0[hwt 0-1]]: [BB/../. where the picture is cut */
    FORM_THREADS = 't',  /* 0-1, visible */
    FORM_PACKAGES = 'k', /* package[0][core:0-3] */
};

/* Text that need not end in a NUL. */
struct span {
    const char *start;
    size_t length;
};

struct rank {
    int number;
    int host, binding; /* indexes into the job's words */
    int step;
    bool is_echo; /* it is what Slurm was asked for, and gives way to what Slurm reports */
};

/* Each different text, once. A million ranks have a few hundred bindings. */
struct words {
    json_t *indexes;
    struct word {
        const char *text;
        size_t line;  /* where it first stands */
        bool is_used; /* by a rank that divide_job has kept */
    } *all;
    size_t count, capacity;
};

/* The ranks of one host in one step, in order. */
struct host {
    const struct rank *ranks;
    size_t count;
};

struct job {
    struct rank *ranks;
    size_t rank_count, rank_capacity;
    struct words host_names, bindings;
    size_t kept;
    int unplaced_tasks;         /* of an srun line that does not say on how many nodes, or 0 */
    bool by_slurm, by_open_mpi; /* whose reports it has */

    /* From divide_job: by step, then by first rank. */
    struct host *hosts;
    size_t host_count, most_host_ranks;
    int lacking_step, lacking_count; /* the first step with gaps in its ranks, or -1 */

    /* From resolve_bindings: a cpu_set_t for each binding, and how Open MPI's ids were taken. */
    unsigned char *masks;
    size_t mask_size;
    bool rests_on_allowed, has_logical_cores;

    size_t line; /* the one in hand, or 0 */
    char error[800];
};

/* Sets the job's error, after the number of the line in hand, and is false. */
[[gnu::format(printf, 2, 3)]] bool refuse_job(struct job *job, const char *format, ...);

/* A job starts as zeros. The host's name is empty where the log does not tell it. */
[[nodiscard]] bool add_rank(struct job *job, struct rank rank, struct span host, enum form form,
                            struct span binding);

/* Sorts the ranks into steps and hosts. */
[[nodiscard]] bool divide_job(struct job *job);

/* How to read FORM_SET. Without a format, a SET is a list, or a mask if it starts with 0x. */
struct set_syntax {
    topoidx_space_t from;
    const topoidx_format_t *format;
};

/* Turns each binding into CPUs, or refuses the first that does not fit the machine. */
[[nodiscard]] bool resolve_bindings(struct job *job, const topoidx_t *t, struct set_syntax syntax);

/* The physical PUs of a rank. Returns an error code of the library. */
int get_rank_cpus(const struct job *job, const struct rank *rank, topoidx_set_t *cpus);

const char *name_of_host(const struct job *job, const struct host *host);

void free_job(struct job *job);

#endif
