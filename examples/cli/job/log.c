#include "job/log.h"

#include "job/lines.h"
#include "job/reports.h"
#include "job/requests.h"
#include "job/scan.h"
#include "job/set_file.h"

static constexpr size_t LONGEST_WRAPPED = 4096; /* twice what Open MPI 4 can write */

struct log {
    struct job *job;
    struct requests requests;
    struct set_file sets;
    bool ended_in_package;

    /* Mail breaks long lines at blanks. The start of such a report waits here for the rest. */
    char wrapped[LONGEST_WRAPPED];
    size_t wrapped_line;
};

static bool refuse_broken(struct log *log)
{
    log->job->line = log->wrapped_line;
    return refuse_job(log->job,
                      "this binding report is cut short or garbled; take it from the log itself: "
                      "%.100s",
                      log->wrapped);
}

static bool read_reports(struct log *log, const char *line)
{
    struct job *job = log->job;
    struct report report;
    for (const char *at = line; find_report(line, &at, &report);) {
        if (!report.is_whole) {
            size_t length = strnlen(report.start, LONGEST_WRAPPED - 1);
            memmove(log->wrapped, report.start, length);
            log->wrapped[length] = '\0';
            if (!log->wrapped_line)
                log->wrapped_line = job->line;
            return length < LONGEST_WRAPPED - 1 || refuse_broken(log);
        }
        job->line = log->wrapped_line ? log->wrapped_line : job->line;
        log->wrapped_line = 0;
        log->ended_in_package = report.form == FORM_PACKAGES && !*at;
        *(report.by_slurm ? &job->by_slurm : &job->by_open_mpi) = true;
        if (!add_rank(job, (struct rank){.number = report.rank}, report.host, report.form,
                      report.binding))
            return false;
    }
    return !log->wrapped_line || refuse_broken(log);
}

static bool continue_report(struct log *log, const char *line)
{
    size_t length = strlen(log->wrapped), more = strlen(line);
    if (length + 1 + more >= LONGEST_WRAPPED)
        return refuse_broken(log);
    log->wrapped[length] = ' ';
    memcpy(log->wrapped + length + 1, line, more + 1);
    return read_reports(log, log->wrapped);
}

static bool read_log_line(struct log *log, char *text)
{
    const char *line = topoidx_clean_line(text);
    if (!*line)
        return true;
    if (log->wrapped_line)
        return continue_report(log, line);
    if (log->ended_in_package && skip(&line, "package["))
        return refuse_job(log->job, "the report before this line was broken in two; join them");
    log->ended_in_package = false;
    if ((strstr(line, "bound") || strstr(line, "bind") || strstr(line, "MCW")) &&
        !read_reports(log, line))
        return false;
    if ((strchr(line, '_') || log->requests.latest) &&
        !read_requests(&log->requests, line, log->job))
        return false;
    return note_set_line(&log->sets, line, log->job);
}

static bool read_lines(struct log *log, struct lines *lines)
{
    struct job *job = log->job;
    for (char *line; (line = next_line(lines));) {
        size_t ranks_before = job->rank_count;
        job->line = lines->number;
        bool is_read = read_log_line(log, line);
        if (lines->is_cut && (!is_read || job->rank_count != ranks_before))
            return refuse_job(job, "longer than the limit of %zu bytes", LONGEST_LINE);
        if (!is_read)
            return false;
    }
    job->line = 0;
    if (ferror(lines->file))
        return refuse_job(job, "cannot read: %m");
    if (log->wrapped_line)
        return refuse_broken(log);
    if (!end_requests(&log->requests, job))
        return false;
    if (!job->rank_count && lines->has_nul)
        return refuse_job(job, "no binding found, and it holds NUL bytes, so it is binary or "
                               "UTF-16; save it as UTF-8 text");
    return job->rank_count || add_set_lines(&log->sets, job);
}

bool read_log(FILE *file, const topoidx_format_t *set_format, struct job *job)
{
    struct log log = {.job = job, .sets.format = set_format};
    static char buffer[LONGEST_LINE + 1];
    bool is_read = read_lines(&log, &(struct lines){.file = file, .buffer = buffer});
    free_requests(&log.requests);
    free_set_file(&log.sets);
    job->line = 0;
    return is_read;
}
