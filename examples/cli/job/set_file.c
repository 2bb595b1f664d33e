#include "job/set_file.h"

#include <string.h>

#include "io/lookalikes.h"
#include "io/sets.h"

/* A comment, or a shell's prompt such as "$ ", "user@host:~$ " or "[user@host ~]$ ". */
static bool is_remark(const char *line)
{
    const char *sign = strpbrk(line, "$#%>");
    if (!sign || sign == line)
        return sign;
    return (!sign[1] || sign[1] == ' ') && strchr(line, '@');
}

bool note_set_line(struct set_file *file, const char *line, struct job *job)
{
    struct job *held = &file->job;
    if (*held->error || is_remark(line) || !line[strspn(line, " \t")])
        return true;
    if (!file->scratch && !(file->scratch = topoidx_set_new()))
        return refuse_job(job, "out of memory");
    held->line = job->line;
    if (!is_all(line) && parse_set(file->scratch, line, file->format) < 0)
        refuse_job(held, "%s", why_not_a_set(line));
    else if (held->rank_count == MAX_HOST_RANKS)
        refuse_job(held, "past the limit of %d ranks on a host", MAX_HOST_RANKS);
    else if (add_rank(held, (struct rank){.number = (int)held->rank_count}, (struct span){"", 0},
                      FORM_SET, (struct span){line, strlen(line)}))
        held->line = 0;
    return true;
}

bool add_set_lines(struct set_file *file, struct job *job)
{
    struct job *held = &file->job;
    if (!held->rank_count || *held->error)
        return refuse_job(job,
                          "no binding found; run the job with srun --cpu-bind=verbose or mpirun "
                          "--report-bindings, or give nothing but SETs, a rank a line%s%s%s",
                          *held->error ? " (" : "", held->error, *held->error ? ")" : "");
    struct job empty = *job;
    *job = *held;
    *held = empty;
    return true;
}

void free_set_file(struct set_file *file)
{
    topoidx_set_free(file->scratch);
    free_job(&file->job);
}
