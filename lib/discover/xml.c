/* hwloc XML. hwloc parses it; this finds it in what users saved, and explains what is wrong. */
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/ascii.h"
#include "base/file.h"
#include "discover/load.h"
#include "discover/xml_text.h"

#define OPENING        "<topology"
#define CLOSING        "</topology>"
#define LARGEST_BUFFER (8U << 20) /* libxml2 refuses one past 10 MB, but reads as long a file */
#define SAVE_IT        "save it with 'lstopo --disallowed FILE.xml'"

struct xml {
    char *text; /* from OPENING to CLOSING, with a NUL that `size` leaves out */
    size_t size;
};

static bool contains(const char *data, size_t size, const char *text)
{
    return memmem(data, size, text, strlen(text)) != nullptr;
}

static int refuse_other_format(const char *data, size_t size)
{
    char head[512] = "";
    memcpy(head, data, size < sizeof head ? size : sizeof head - 1);
    const char *start = skip_preamble(head), *cause = "not hwloc XML or a snapshot";
    if (!size || (!*start && size == strlen(head)))
        cause = "empty";
    else if (!memcmp(head, "\xff\xfe", 2) || !memcmp(head, "\xfe\xff", 2))
        cause = "text in UTF-16, which hwloc cannot read; convert it to UTF-8";
    else if (!memcmp(head, "\x1f\x8b", 2) || !memcmp(head, "BZh", 3) ||
             !memcmp(head,
                     "\xfd"
                     "7zXZ",
                     5))
        cause = "compressed; unpack it first";
    else if (strcasestr(head, "<html") || strcasestr(head, "<!doctype html"))
        cause = "an HTML page, not hwloc XML; download the raw file";
    else if (contains(data, size, "PU L#") || contains(data, size, "PU P#") ||
             starts_with_word(start, "Machine"))
        cause = "lstopo's text output, not XML; " SAVE_IT;
    else if (starts_with_word(start, "<?xml"))
        cause = "XML that is cut off, or is not hwloc's: it has no <topology>";
    return FAIL(TOPOIDX_EFORMAT, "it is %s", cause);
}

static const char *find_opening(const char *data, const char *end)
{
    for (const char *at = data; (at = memmem(at, (size_t)(end - at), OPENING, strlen(OPENING)));) {
        const char *after = at + strlen(OPENING);
        if (after == end || *after == '>' || is_blank(*after))
            return at;
        at = after;
    }
    return nullptr;
}

static const char *find_closing(const char *start, const char *end)
{
    for (const char *at = end; (at = memrchr(start, '<', (size_t)(at - start)));)
        if ((size_t)(end - at) >= strlen(CLOSING) && !memcmp(at, CLOSING, strlen(CLOSING)))
            return at + strlen(CLOSING);
    return nullptr;
}

/* hwloc's own reader refuses a byte-order mark, a line above the XML, and CRLF. */
static int extract(char *data, size_t size, struct xml *xml)
{
    const char *start = find_opening(data, data + size);
    if (!start)
        return refuse_other_format(data, size);
    const char *end = find_closing(start, data + size);
    if (!end)
        return FAIL(TOPOIDX_EFORMAT, "the XML is cut off: it has no " CLOSING);
    if (find_opening(start + 1, end))
        return FAIL(TOPOIDX_EFORMAT, "it holds more than one <topology>");
    char *text = data + (start - data), *at = text;
    while (start < end) {
        const char *stop = memchr(start, '\r', (size_t)(end - start));
        size_t length = (size_t)((stop ? stop : end) - start);
        at = (char *)memmove(at, start, length) + length;
        start = stop ? stop + 1 : end;
    }
    /* Older hwloc hands a counted NUL to libxml2, which refuses it; newer drops the last byte. */
    *at++ = '\n';
    *at = '\0';
    *xml = (struct xml){text, (size_t)(at - text)};
    return 0;
}

static int check_format(const struct xml *xml)
{
    const struct hwloc_abilities *able = &tix_hwloc_abilities;
    unsigned long format = tix_xml_format(xml->text);
    if (format > able->newest_xml)
        return FAIL(TOPOIDX_EUNSUPPORTED,
                    "XML format %lu is too new for hwloc %s; export it with 'lstopo --disallowed "
                    "--export-xml-flags v%u -i NEW.xml OLD.xml' from an hwloc that reads it",
                    format, able->name, able->newest_xml);
    if (!able->dies && strstr(xml->text, " type=\"Die\""))
        return FAIL(
            TOPOIDX_EUNSUPPORTED,
            "the XML has dies, which are too new for hwloc %s; export it with 'lstopo --disallowed "
            "--export-xml-flags v1 -i NEW.xml OLD.xml' from an hwloc that reads it",
            able->name);
    return 0;
}

/* hwloc unloads its plug-ins after each topology, and libxml2 then leaks in each thread. */
static void keep_libxml2_loaded(void)
{
    void *library = dlopen("libxml2.so.2", RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    if (library)
        dlclose(library);
}

/* hwloc would go on to load the local machine after it failed to take a source. */
static int load_if_taken(hwloc_topology_t topology, int taken)
{
    if (taken < 0 || hwloc_topology_load(topology) < 0)
        return FAIL(TOPOIDX_EFORMAT,
                    "hwloc %s finds the XML malformed; HWLOC_XML_VERBOSE=1 makes it say where",
                    tix_hwloc_abilities.name);
    return 0;
}

static int load_as_file(hwloc_topology_t topology, const struct xml *xml)
{
    int file = memfd_create("topology", MFD_CLOEXEC);
    if (file < 0)
        return FAIL(TOPOIDX_EIO, "cannot hand the XML to hwloc: %m");
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    int result = tix_write_all(file, xml->text, xml->size);
    if (result == 0)
        result = load_if_taken(topology, hwloc_topology_set_xml(topology, path));
    close(file);
    return result;
}

static int load_xml(struct survey *survey, const void *source)
{
    const struct xml *xml = source;
    hwloc_topology_t topology = survey->topology;
    keep_libxml2_loaded();
    if (xml->size > LARGEST_BUFFER)
        return load_as_file(topology, xml);
    return load_if_taken(topology,
                         hwloc_topology_set_xmlbuffer(topology, xml->text, (int)xml->size));
}

int tix_discover_xml(struct discovery *discovery, char *data, size_t size)
{
    struct xml xml;
    TRY(extract(data, size, &xml));
    TRY(check_format(&xml));
    TRY(tix_xml_check_tags(xml.text));
    hwloc_bitmap_t online = nullptr;
    int result = tix_xml_online(xml.text, &online);
    if (result == 0)
        result = tix_load_and_survey(
            &(struct survey){.discovery = discovery, .online = online, .xml = xml.text}, load_xml,
            &xml);
    hwloc_bitmap_free(online);
    return result;
}
