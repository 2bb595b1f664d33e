#include "io/lookalikes.h"

#include <regex.h>
#include <stdcountof.h>
#include <stdio.h>
#include <string.h>
#include <topoidx.h>

#include "io/messages.h"
#include "job/reports.h"

static constexpr int LONGEST_QUOTE = 200;

const char advice_on_masks[] = "give each mask as a set of its own, or the whole list to 'topoidx "
                               "check-job -' on standard input";

/* The first that matches wins. A second group holds the ids with which its advice ends. */
static const struct lookalike {
    const char *pattern, *name, *advice;
} lookalikes[] = {
    {"(CPU_IDs|CPUSpecList)=([0-9][0-9,-]*)", "a line from scontrol",
     "its CPU ids are the scheduler's, so give --from abstract "},
    {"(JobId|JobName|NodeName|Nodes|NodeList|NumCPUs|CPUAlloc|CPU_IDs)=", "a line from scontrol",
     "give what follows CPU_IDs= in 'scontrol -d show job', with --from abstract"},
    {"map_cpu:", "a list of Slurm's CPUs, one for each rank",
     "give each id as a set of its own, or the whole list to 'topoidx check-job -' on standard "
     "input"},
    {"(map|mask)_ldom:", "a list of NUMA nodes for Slurm",
     "give its nodes with --from physical:numa, or run the job with --cpu-bind=verbose for "
     "check-job"},
    {"package\\[[0-9]+\\]\\[|\\[[B.]+[]/]", "part of a binding report",
     "give the whole lines of the log to 'topoidx check-job FILE'"},
    {"mask_cpu:|SLURM_CPU_BIND", "a list of Slurm's masks", advice_on_masks},
    {"\\b(HT)([0-9][0-9,-]*)", "a locality string",
     "its HT part has hwloc's L# (visible ids, if from a job's cpuset), so give --from logical "},
    {"\\b(SK|NM|CR)[0-9]", "a locality string",
     "give the ids after its HT with --from logical, or after its CR with --from logical:core"},
};

static bool matches(const char *pattern, const char *text, regmatch_t groups[static 3])
{
    regex_t compiled;
    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_ICASE) != 0)
        die("out of memory");
    bool found = !regexec(&compiled, text, 3, groups, 0);
    regfree(&compiled);
    return found;
}

const char *advice_on(const char *text)
{
    static char advice[512];
    char start[4096]; /* bounds the time that a long line takes */
    snprintf(start, sizeof start, "%s", text);
    struct report report;
    if (find_report(start, &(const char *){start}, &report))
        return "that is a binding report, not a set: give the job's log to 'topoidx check-job "
               "FILE'";
    for (size_t i = 0; i < countof(lookalikes); i++) {
        const struct lookalike *it = &lookalikes[i];
        regmatch_t groups[3];
        if (!matches(it->pattern, start, groups))
            continue;
        int length = groups[2].rm_eo - groups[2].rm_so;
        const char *ids = length ? start + groups[2].rm_so : "";
        if (length > LONGEST_QUOTE)
            length = (int)strlen(ids = "and those ids");
        snprintf(advice, sizeof advice, "that is %s, not a set: %s%.*s", it->name, it->advice,
                 length, ids);
        return advice;
    }
    return nullptr;
}

bool is_several_masks(const char *text)
{
    return strchr(text, ',') && strcasestr(strchr(text, ','), "0x");
}

const char *why_not_a_set(const char *text)
{
    static char why[1024];
    const char *advice = advice_on(text);
    if (advice || !is_several_masks(text))
        return advice ?: topoidx_last_error();
    snprintf(why, sizeof why, "%s. If that is a list of Slurm's masks, %s", topoidx_last_error(),
             advice_on_masks);
    return why;
}
