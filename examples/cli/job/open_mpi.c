#include "job/open_mpi.h"

#include <stdio.h>
#include <stdlib.h>

#include "job/reports.h"
#include "job/scan.h"

#define ADVICE "; give the host's own machine with -i, and the job's cpuset with --allowed"

static constexpr topoidx_space_t SOCKETS = TOPOIDX_LOGICAL | TOPOIDX_SOCKET;
static constexpr topoidx_space_t VISIBLE_CORES = TOPOIDX_VISIBLE | TOPOIDX_CORE;

bool open_view(struct open_mpi_view *view, const topoidx_t *t)
{
    int count = topoidx_count(t, TOPOIDX_VISIBLE);
    *view = (struct open_mpi_view){t, malloc(3 * (size_t)count + 1), topoidx_set_new(),
                                   topoidx_set_new(), topoidx_set_new()};
    if (!view->shape || !view->ids || !view->part || topoidx_get_allowed(t, view->allowed) < 0)
        return false;
    char *at = view->shape;
    for (int pu = 0, last_socket = -1, last_core = -1; pu < count; pu++) {
        int socket = topoidx_translate(t, TOPOIDX_VISIBLE, pu, SOCKETS);
        int core = topoidx_translate(t, TOPOIDX_VISIBLE, pu, VISIBLE_CORES);
        at = stpcpy(at, !pu                     ? "[."
                        : socket != last_socket ? "][."
                        : core != last_core     ? "/."
                                                : ".");
        last_socket = socket;
        last_core = core;
    }
    memcpy(at, "]", 2);
    return true;
}

void close_view(struct open_mpi_view *view)
{
    free(view->shape);
    topoidx_set_free(view->allowed);
    topoidx_set_free(view->ids);
    topoidx_set_free(view->part);
}

static bool refuse_ids(struct job *job)
{
    return refuse_job(job, "the report does not fit this machine: %s" ADVICE, topoidx_last_error());
}

static bool parse_ids(topoidx_set_t *ids, struct span list, struct job *job)
{
    char *text = strndup(list.start, list.length);
    if (!text)
        return refuse_job(job, "out of memory");
    int result = topoidx_set_parse(ids, text, TOPOIDX_LIST);
    free(text);
    return result >= 0 || refuse_job(job, "%s", topoidx_last_error());
}

/* Open MPI 4 */

static bool refuse_shape(const struct open_mpi_view *view, const char *picture, struct job *job)
{
    int sockets = 0, cores = 0, pus = 0;
    for (const char *at = picture; *at; at++) {
        sockets += *at == '[' && at[1] != ']';
        cores += *at == '/' || (*at == '[' && at[1] != ']');
        pus += *at == '.' || *at == 'B';
    }
    return refuse_job(job,
                      "the report does not fit this machine: its picture (sockets %d, cores %d, "
                      "CPUs %d) has another shape than the allowed CPUs, %.200s" ADVICE,
                      sockets, cores, pus, view->shape);
}

/* Adds the visible PUs that are marked, and sets `whole` if the picture reaches its end. */
static bool read_picture(const struct open_mpi_view *view, const char *picture, bool *whole,
                         struct job *job)
{
    const char *shape = view->shape;
    int pu = 0;
    for (const char *at = picture; *at; at++) {
        /* A socket outside the cpuset stays in the picture for the sake of its memory. */
        if (*at == '[' && at[1] == ']') {
            at++;
            continue;
        }
        if (*shape++ != (*at == 'B' ? '.' : *at))
            return refuse_shape(view, picture, job);
        if (*at == 'B' && topoidx_set_add(view->ids, pu) < 0)
            return refuse_ids(job);
        pu += *at == 'B' || *at == '.';
    }
    *whole = !*shape;
    return true;
}

/* On a large machine the picture is cut, and its start can only be held against the shape. */
static bool resolve_words(const struct open_mpi_view *view, const char *text, struct job *job)
{
    bool whole = false;
    if (!read_picture(view, strrchr(text, ':') + strcspn(strrchr(text, ':'), "["), &whole, job))
        return false;
    topoidx_set_t *threads = view->part;
    for (const char *at = text; *at != ':'; skip(&at, ", ")) {
        int socket, core;
        if (!skip(&at, "socket ") || !scan_number(&at, &socket) || !skip(&at, "[core ") ||
            !scan_number(&at, &core) || !skip(&at, "[hwt "))
            return refuse_job(job, "cannot read '%.40s' in the report", at);
        if (!parse_ids(threads, scan_run(&at, ID_LIST), job))
            return false;
        skip(&at, "]]");
        int first = 0, count = topoidx_count(view->t, TOPOIDX_VISIBLE);
        while (first < count &&
               topoidx_translate(view->t, TOPOIDX_VISIBLE, first, VISIBLE_CORES) < core)
            first++;
        for (int thread = -1; (thread = topoidx_set_next(threads, thread)) >= 0;)
            if (topoidx_translate(view->t, TOPOIDX_VISIBLE, first + thread, VISIBLE_CORES) !=
                    core ||
                topoidx_set_add(view->ids, first + thread) < 0)
                return refuse_job(job,
                                  "the report does not fit this machine: no thread %d of "
                                  "visible core %d" ADVICE,
                                  thread, core);
    }
    return true;
}

static bool resolve_picture(const struct open_mpi_view *view, const char *picture, struct job *job)
{
    bool whole = false;
    if (!read_picture(view, picture, &whole, job))
        return false;
    if (!whole && strlen(picture) == OPEN_MPI_CUTS_AT)
        return refuse_job(job, "Open MPI cut both its words and its picture, so the binding is "
                               "lost; use check-job --pid, or a file of each rank's CPUs");
    return whole || refuse_shape(view, picture, job);
}

/* Open MPI 5 */

/* Sockets outside the cpuset count if the job may use their memory, and a log does not tell that.
 */
static bool is_package(const struct open_mpi_view *view, int package, int socket, bool is_logical)
{
    if (package >= socket || is_logical)
        return package == socket;
    topoidx_translate_set(view->t, TOPOIDX_PHYSICAL, view->allowed, SOCKETS, view->ids, 0);
    int least = 0;
    for (int other = -1; (other = topoidx_set_next(view->ids, other)) >= 0 && other < socket;)
        least++;
    return package >= least && topoidx_set_contains(view->ids, socket);
}

/* Turns view->ids, which are cores, into the PUs of view->part. */
static bool resolve_cores(const struct open_mpi_view *view, bool is_logical, struct job *job)
{
    topoidx_space_t cores = is_logical ? TOPOIDX_LOGICAL | TOPOIDX_CORE : VISIBLE_CORES;
    job->rests_on_allowed = true;
    for (int core = -1; (core = topoidx_set_next(view->ids, core)) >= 0;)
        if (topoidx_translate(view->t, cores, core, VISIBLE_CORES) < 0)
            return refuse_ids(job);
    return (topoidx_translate_set(view->t, cores, view->ids, TOPOIDX_PHYSICAL, view->part, 0) >=
                0 &&
            topoidx_set_intersect(view->part, view->allowed) >= 0) ||
           refuse_ids(job);
}

static bool resolve_package(const struct open_mpi_view *view, const char **at, struct job *job)
{
    const char *start = *at;
    int package = 0;
    skip(at, "package[");
    scan_number(at, &package);
    bool of_threads = skip(at, "][hwt:");
    skip(at, "][core:");
    bool is_physical = skip(at, "P"), is_logical = !skip(at, "L") && job->has_logical_cores;
    if (!parse_ids(view->ids, scan_run(at, ID_LIST), job))
        return false;
    if (!skip(at, "] "))
        return refuse_job(job, "cannot read '%.40s' in the report", start);

    /* Unless a core has several threads, it prints its cpuset as it is, whatever the label. */
    topoidx_space_t seen = is_logical ? TOPOIDX_LOGICAL : TOPOIDX_VISIBLE;
    bool has_smt = topoidx_count(view->t, seen) > topoidx_count(view->t, seen | TOPOIDX_CORE);
    if (of_threads || !has_smt) {
        if (topoidx_set_copy(view->part, view->ids) < 0)
            return refuse_ids(job);
    } else if (is_physical) {
        return refuse_job(job, "core:P gives the firmware's numbers for cores; run the job without "
                               "mpirun's option to report physical CPUs");
    } else if (!resolve_cores(view, is_logical, job)) {
        return false;
    }
    for (int pu = -1; (pu = topoidx_set_next(view->part, pu)) >= 0;) {
        int socket = topoidx_translate(view->t, TOPOIDX_PHYSICAL, pu, SOCKETS);
        if (socket < 0)
            return refuse_ids(job);
        if (!is_package(view, package, socket, is_logical))
            return refuse_job(job,
                              "the report does not fit this machine: %.*s would hold CPU %d, "
                              "which is in socket %d" ADVICE,
                              (int)strcspn(start, " "), start, pu, socket);
    }
    return true;
}

bool resolve_open_mpi(const struct open_mpi_view *view, enum form form, const char *text,
                      topoidx_set_t *cpus, struct job *job)
{
    topoidx_set_clear(cpus);
    topoidx_set_clear(view->ids);
    if (form == FORM_PACKAGES) {
        while (*text)
            if (!resolve_package(view, &text, job) ||
                (topoidx_set_union(cpus, view->part) < 0 && !refuse_ids(job)))
                return false;
        return true;
    }
    job->rests_on_allowed = true;
    bool is_read = form == FORM_PICTURE ? resolve_picture(view, text, job)
                   : form == FORM_WORDS
                       ? resolve_words(view, text, job)
                       : parse_ids(view->ids, (struct span){text, strlen(text)}, job);
    return is_read && (topoidx_translate_set(view->t, TOPOIDX_VISIBLE, view->ids, TOPOIDX_PHYSICAL,
                                             cpus, 0) >= 0 ||
                       refuse_ids(job));
}
