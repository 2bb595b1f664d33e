#include "job/reports.h"

#include "job/scan.h"

#define CAPITALS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

/* "cpu-bind-cores=MASK - n1, task  3  1 [4321]: mask 0xf0 set"; older ones have "cpu_bind". */
static bool scan_slurm(const char *line, const char **at, struct report *report)
{
    bool is_option = *at > line && (*at)[-1] == '-';
    if (!skip(at, "cpu-bind") && !skip(at, "cpu_bind"))
        return false;
    if (skip(at, "-") || skip(at, "_"))
        scan_run(at, "abcdefghijklmnopqrstuvwxyz");
    if (!skip(at, "="))
        return false;
    skip(at, "3D"); /* "=" in a mail that was not decoded */
    bool was_set = strncmp(*at, "NONE", 4) != 0 && strncmp(*at, "NULL", 4) != 0;
    if (!scan_run(at, CAPITALS).length)
        return false;
    if (!**at && !is_option)
        return true; /* the line was broken here */
    /* Without the blank, it is an option that the next one follows. */
    if (!skip(at, " -") || (**at && !isblank((unsigned char)**at)))
        return false;

    report->by_slurm = true;
    report->form = FORM_MASK;
    skip(at, " ");
    const char *comma = memchr(*at, ',', strnlen(*at, 4 * MAX_HOST_NAME));
    if (!comma)
        return true;
    report->host = span_between(*at, comma);
    *at = comma;
    int other;
    if (!skip(at, ", task ") || !scan_number(at, &report->rank) || !skip(at, " ") ||
        !scan_number(at, &other) || !skip(at, " [") || !scan_number(at, &other) ||
        !skip(at, "]: mask 0x"))
        return true;
    report->binding = scan_run(at, HEX_DIGITS);
    if (!was_set && report->binding.length == 1 && *report->binding.start == '0')
        report->form = FORM_UNBOUND; /* it did not ask the kernel */
    /* A mask that has lost its last digits names other CPUs, so the word after it matters. */
    report->is_whole = report->binding.length && (skip(at, " set") || !was_set);
    return true;
}

/* Open MPI puts "[n1:77] " before each of its messages. */
static void scan_host_before(const char *line, struct report *report)
{
    const char *at = report->start;
    while (at > line && isblank((unsigned char)at[-1]))
        at--;
    if (at == line || *--at != ']')
        return;
    while (at > line && isdigit((unsigned char)at[-1]))
        at--;
    if (at == line || *--at != ':')
        return;
    const char *bracket = memrchr(line, '[', (size_t)(at - line));
    if (bracket) {
        report->host = span_between(bracket + 1, at);
        report->start = bracket;
    }
}

/* "socket 0[core 0[hwt 0-1]], socket 0[core 1[hwt 0-1]]: [BB/BB][../..]" */
static bool scan_words_and_picture(const char **at, struct report *report)
{
    struct span words = scan_run(at, ID_LIST "socketrhw[] \t");
    if (!skip(at, ": ") || **at != '[')
        return false;
    report->form = FORM_PICTURE;
    report->binding = scan_run(at, "B./[]");
    if (report->binding.length != OPEN_MPI_CUTS_AT)
        return (*at)[-1] == ']';
    if (words.length < OPEN_MPI_CUTS_AT) {
        report->form = FORM_WORDS;
        report->binding = span_between(words.start, *at);
    }
    return true;
}

/* "package[0][core:L0-3] package[1][core:L8]" */
static bool scan_packages(const char **at, struct report *report)
{
    report->form = FORM_PACKAGES;
    const char *start = *at;
    for (int package; skip(at, " package[");)
        if (!scan_number(at, &package) || !(skip(at, "][core:") || skip(at, "][hwt:")) ||
            !scan_run(at, ID_LIST "LP").length || !skip(at, "]"))
            return false;
    report->binding = span_between(start, *at);
    return true;
}

/* "SK0:L30:L20:L10:CR0:HT0-1", from a rank of Open MPI 4 that something else had bound. */
static bool scan_locality_string(const char **at, struct report *report)
{
    struct span string = scan_run(at, CAPITALS ID_LIST ":");
    const char *threads = memmem(string.start, string.length, ":HT", 3);
    if (!threads)
        return false;
    threads += 3;
    report->form = FORM_THREADS;
    report->binding = scan_run(&threads, ID_LIST);
    return true;
}

static bool starts_with(const char *text, const char *words)
{
    return skip(&text, words);
}

/* Programs print "Rank 0 bound to" too, so that counts only with more of Open MPI's words. */
static bool scan_open_mpi(const char *line, const char **at, struct report *report)
{
    bool is_sure = skip(at, "MCW rank ");
    if ((!is_sure && !skip(at, "Rank ")) || !scan_number(at, &report->rank))
        return false;
    if (skip(at, " is not bound") || skip(at, " not bound") || skip(at, " bound to UNBOUND")) {
        scan_host_before(line, report);
        report->is_whole = true;
        return is_sure || report->host.length || starts_with(*at, " (or bound to all");
    }
    if (!skip(at, " bound to ")) {
        scan_host_before(line, report);
        skip(at, " is");
        skip(at, " not");
        skip(at, " bound");
        return !**at && (is_sure || report->host.length); /* the line was broken here */
    }
    bool has_packages = starts_with(*at, "package[");
    if (!is_sure && !has_packages && **at)
        return false;
    scan_host_before(line, report);
    if (has_packages)
        report->is_whole = scan_packages(at, report);
    else if (starts_with(*at, "socket "))
        report->is_whole = scan_words_and_picture(at, report);
    else
        report->is_whole = scan_locality_string(at, report);
    return is_sure || has_packages || report->host.length;
}

bool find_report(const char *line, const char **at, struct report *report)
{
    for (const char *start = *at; (start = strpbrk(start, "cMR")); start++) {
        *report = (struct report){
            .start = start, .form = FORM_UNBOUND, .host = {"", 0}, .binding = {"", 0}};
        *at = start;
        if (*start == 'c' ? scan_slurm(line, at, report) : scan_open_mpi(line, at, report))
            return true;
    }
    return false;
}
