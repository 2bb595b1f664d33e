#include "discover/other_formats.h"

#include <string.h>

#include "base/ascii.h"
#include "base/error.h"

#define ASK "; on that machine, run 'lstopo --disallowed --whole-io FILE.xml' or 'lscpu -e --all'"
#define TOO_LITTLE ", which cannot say which CPUs share a core, or whether some are hidden" ASK

struct sign {
    const char *text, *meaning;
};

static const struct sign first_bytes[] = {
    {"\xff\xfe", "text in UTF-16; convert it to UTF-8"},
    {"\xfe\xff", "text in UTF-16; convert it to UTF-8"},
    {"\x1f\x8b", "compressed; unpack it first"},
    {"BZh", "compressed; unpack it first"},
    {"\3757zXZ", "compressed; unpack it first"},
};

/* The first that occurs in the text counts. */
static const struct sign words[] = {
    {"<html", "an HTML page, not hwloc XML; download the raw file"},
    {"<!doctype html", "an HTML page, not hwloc XML; download the raw file"},
    {"<system version", "NCCL's XML" TOO_LITTLE},
    {"CoresPerSocket=", "the output of 'slurmd -C'" TOO_LITTLE},
    {"On-line CPU(s)", "the summary that plain 'lscpu' prints" TOO_LITTLE},
    {"Thread(s) per core", "the summary that plain 'lscpu' prints" TOO_LITTLE},
    {"Architecture:", "the summary that plain 'lscpu' prints" TOO_LITTLE},
    {"\"cpus\": [", "the JSON of 'lscpu', which is read only as a table" ASK},
    {"node 0 cpus:", "the output of 'numactl -H'" TOO_LITTLE},
    {"node distances:", "the output of 'numactl -H'" TOO_LITTLE},
    {"PU L#", "lstopo's text output, which cannot say whether some CPUs are hidden" ASK},
    {"PU P#", "lstopo's text output, which cannot say whether some CPUs are hidden" ASK},
    {"Machine (", "lstopo's text output, which cannot say whether some CPUs are hidden" ASK},
    {"<?xml", "XML that is cut off, or is not hwloc's: it has no <topology>"},
};

int tix_refuse_other_format(const char *data, size_t size)
{
    if (skip_preamble(data) == data + size)
        return FAIL(TOPOIDX_EFORMAT, "it is empty");
    for (size_t i = 0; i < countof(first_bytes); i++)
        if (!strncmp(data, first_bytes[i].text, strlen(first_bytes[i].text)))
            return FAIL(TOPOIDX_EFORMAT, "it is %s", first_bytes[i].meaning);
    char head[16384] = "";
    memcpy(head, data, size < sizeof head ? size : sizeof head - 1);
    for (size_t i = 0; i < countof(words); i++)
        if (strcasestr(head, words[i].text))
            return FAIL(TOPOIDX_EFORMAT, "it is %s", words[i].meaning);
    return FAIL(TOPOIDX_EFORMAT, "it is not hwloc XML or a snapshot, nor a table from 'lscpu -e' "
                                 "or 'lscpu -p' with its header");
}
