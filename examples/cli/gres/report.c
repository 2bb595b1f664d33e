#include <string.h>

#include "gres/check.h"
#include "gres/growing.h"

void add_fault(struct report *report, const struct gres_line *line, char *cause)
{
    *APPEND(report->findings, report->count) =
        (struct finding){.line = line, .verdict = {.wrong = true, .cause = cause}};
}

static void free_finding(struct finding *finding)
{
    free(finding->device);
    free_verdict(&finding->verdict);
}

static int compare_texts(const char *a, const char *b)
{
    return strverscmp(a ? a : "", b ? b : "");
}

static int by_line(const void *left, const void *right)
{
    const struct finding *a = left, *b = right;
    if (a->line != b->line)
        return a->line < b->line ? -1 : 1;
    int by_device = compare_texts(a->device, b->device);
    return by_device ? by_device : compare_texts(a->verdict.cause, b->verdict.cause);
}

void tidy_report(struct report *report)
{
    if (!report->count)
        return;
    qsort(report->findings, report->count, sizeof *report->findings, by_line);
    size_t kept = 1;
    for (size_t i = 1; i < report->count; i++) {
        if (by_line(&report->findings[kept - 1], &report->findings[i]))
            report->findings[kept++] = report->findings[i];
        else
            free_finding(&report->findings[i]);
    }
    report->count = kept;
}

void free_report(struct report *report)
{
    for (size_t i = 0; i < report->count; i++)
        free_finding(&report->findings[i]);
    free(report->findings);
    free_names(&report->notes);
}
