#include "place/launchers.h"

#include <stdcountof.h>
#include <string.h>
#include <strings.h>

#include "io/messages.h"
#include "io/sets.h"

/* Open MPI copies a slot list into this many bytes, which must hold its NUL too. */
static constexpr size_t SLOT_LIST_SIZE = 64;

static void write_srun(const struct job *job, const char *, FILE *out)
{
    for (size_t rank = 0; rank < job->rank_count; rank++)
        fprintf(out, "%s%s",
                rank ? "," : "--cpu-bind=mask_cpu:", text_of(job->sets[rank], TOPOIDX_MASK));
    fputc('\n', out);
}

static void write_rankfile(const struct job *job, const char *host, FILE *out)
{
    static constexpr topoidx_space_t slots = TOPOIDX_VISIBLE | TOPOIDX_CORE;
    AUTO_SET cores = new_set();
    AUTO_SET pus = new_set();
    for (size_t rank = 0; rank < job->rank_count; rank++) {
        if (topoidx_translate_set(job->t, TOPOIDX_PHYSICAL, job->sets[rank], slots, cores, 0) < 0)
            die("a rankfile names only allowed cores, but %s", topoidx_last_error());
        must(topoidx_translate_set(job->t, slots, cores, TOPOIDX_PHYSICAL, pus, 0));
        must(topoidx_set_subtract(pus, job->sets[rank]));
        if (topoidx_set_count(pus))
            die("a rankfile cannot hold a split core, and rank %zu has part of the core of CPU %d: "
                "give whole cores, and no more ranks than cores",
                rank, topoidx_set_next(pus, -1));
        const char *list = text_of(cores, TOPOIDX_LIST);
        if (strlen(list) >= SLOT_LIST_SIZE)
            die("a rankfile cannot hold the cores of rank %zu: their list takes %zu bytes, and "
                "Open MPI has room for %zu",
                rank, strlen(list) + 1, SLOT_LIST_SIZE);
        fprintf(out, "rank %zu=%s slot=%s\n", rank, host ? host : "+n0", list);
    }
}

static void write_ids(const topoidx_set_t *set, const char *between, FILE *out)
{
    for (int first = topoidx_set_next(set, -1), pu = first; pu >= 0; pu = topoidx_set_next(set, pu))
        fprintf(out, "%s%d", pu == first ? "" : between, pu);
}

static void write_mpich(const struct job *job, const char *, FILE *out)
{
    for (size_t rank = 0; rank < job->rank_count; rank++) {
        fputs(rank ? "," : "-bind-to user:", out);
        write_ids(job->sets[rank], "+", out);
    }
    fputc('\n', out);
}

/* A place is a core, as with OMP_PLACES=cores. */
static void write_openmp(const struct job *job, const char *, FILE *out)
{
    static constexpr topoidx_space_t space = TOPOIDX_LOGICAL | TOPOIDX_CORE;
    AUTO_SET cores = new_set();
    AUTO_SET pus = new_set();
    for (size_t rank = 0; rank < job->rank_count; rank++) {
        must(topoidx_translate_set(job->t, TOPOIDX_PHYSICAL, job->sets[rank], space, cores, 0));
        const char *opening = "{";
        for (int core = -1; (core = topoidx_set_next(cores, core)) >= 0; opening = "},{") {
            topoidx_set_clear(pus);
            must(topoidx_set_add(pus, core));
            must(topoidx_translate_set(job->t, space, pus, TOPOIDX_PHYSICAL, pus, 0));
            must(topoidx_set_intersect(pus, job->sets[rank]));
            fputs(opening, out);
            write_ids(pus, ",", out);
        }
        fputs("}\n", out);
    }
}

const struct launcher *find_launcher(const char *name)
{
    static const struct launcher launchers[] = {
        {.name = "srun", .write = write_srun, .is_slurm = true},
        {.name = "openmpi", .write = write_rankfile, .names_host = true},
        {.name = "mpich", .write = write_mpich},
        {.name = "openmp", .write = write_openmp},
    };
    for (size_t i = 0; i < countof(launchers); i++)
        if (!strcasecmp(name, launchers[i].name))
            return &launchers[i];
    die_of_usage("--for takes srun, openmpi, mpich or openmp, not \"%s\"", name);
}
