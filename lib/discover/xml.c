/* hwloc XML. hwloc parses it; this finds it in what users saved, and explains what is wrong. */
#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/ascii.h"
#include "base/file.h"
#include "discover/load.h"
#include "discover/other_formats.h"
#include "discover/xml_plain.h"
#include "discover/xml_text.h"
#include "lscpu/lscpu.h"

#define OPENING        "<topology"
#define LARGEST_BUFFER (8U << 20) /* libxml2 refuses one past 10 MB, but reads as long a file */

/* Anything may stand around the XML, such as a prompt or a fence. */
static const char *find_opening(const char *at)
{
    for (; at && (at = strchr(at, '<')); at = at ? at + 1 : nullptr) {
        if (!strncmp(at, "<!--", strlen("<!--")))
            at = strstr(at, "-->");
        else if (!strncmp(at, OPENING, strlen(OPENING)) && strchr(">" BLANKS, at[strlen(OPENING)]))
            return at;
    }
    return nullptr;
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

static int find_libxml2(struct dl_phdr_info *library, size_t, void *path)
{
    return starts_with_word(basename(library->dlpi_name), "libxml2.") &&
           snprintf(path, PATH_MAX, "%s", library->dlpi_name) < PATH_MAX;
}

/* hwloc unloads its plug-ins after each topology, and libxml2 then leaks in each thread. */
static void keep_libxml2_loaded(void)
{
    char path[PATH_MAX];
    void *library = dl_iterate_phdr(find_libxml2, path)
                        ? dlopen(path, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE)
                        : nullptr;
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

static int discover_plain(struct discovery *discovery, const struct xml *xml)
{
    TRY(check_format(xml));
    TRY(tix_xml_check_tags(xml->text));
    hwloc_bitmap_t online = nullptr;
    int result = tix_xml_online(xml->text, &online);
    if (result == 0)
        result = tix_load_and_survey(
            &(struct survey){.discovery = discovery, .online = online, .xml = xml->text}, load_xml,
            xml);
    hwloc_bitmap_free(online);
    return result;
}

static int discover_other_text(struct discovery *discovery, const char *data, size_t size)
{
    int found = tix_read_lscpu(discovery->arena, data, size, &discovery->tree);
    TRY(found);
    if (!found)
        return tix_refuse_other_format(data, size);
    discovery->origin = TOPOIDX_FROM_LSCPU;
    return 0;
}

int tix_discover_xml(struct discovery *discovery, char *data, size_t size)
{
    data[size] = '\0';
    const char *at = find_opening(data);
    if (!at)
        return discover_other_text(discovery, data, size);
    struct xml xml = {};
    int result = tix_xml_make_plain(data, &at, &xml);
    if (result == 0)
        result = find_opening(at) ? FAIL(TOPOIDX_EFORMAT, "it holds more than one <topology>")
                                  : discover_plain(discovery, &xml);
    free(xml.text);
    return result;
}
