#include "discover/xml_text.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "base/ascii.h"
#include "base/error.h"

#define OBJECT    "<object"
#define NODE      OBJECT " type=\"NUMANode\""
#define PU        OBJECT " type=\"PU\""
#define COMPLETE  " complete"
#define LATENCY   "<latency"
#define MOST_TAGS (1U << 20)

/* The text after ` name="` in the tag that starts at `tag`, or NULL. */
static const char *attribute_of(const char *tag, const char *name_and_quote)
{
    const char *at =
        tag ? memmem(tag, strcspn(tag, ">"), name_and_quote, strlen(name_and_quote)) : nullptr;
    return at ? at + strlen(name_and_quote) : nullptr;
}

static int read_bitmap(const char *value, hwloc_bitmap_t *bitmap)
{
    char *mask = strndup(value, strcspn(value, "\""));
    if (!*bitmap)
        *bitmap = hwloc_bitmap_alloc();
    int result = 0;
    if (!mask || !*bitmap)
        result = FAIL_NO_MEMORY();
    else if (hwloc_bitmap_sscanf(*bitmap, mask) < 0)
        result = FAIL(TOPOIDX_EFORMAT, "the XML has a malformed cpuset, \"%.40s\"", mask);
    free(mask);
    return result;
}

unsigned long tix_xml_format(const char *xml)
{
    const char *version = attribute_of(xml, " version=\"");
    return version ? strtoul(version, nullptr, 10) : 1;
}

static bool has_complete_sets(const char *tag)
{
    bool cpus = false, nodes = false;
    for (const char *at = tag; !(cpus && nodes) && (at = strchr(at + 1, '_'));) {
        if (at - tag > (int)strlen(COMPLETE) &&
            !memcmp(at - strlen(COMPLETE), COMPLETE, strlen(COMPLETE))) {
            cpus |= at[1] == 'c';
            nodes |= at[1] == 'n';
        }
    }
    return cpus && nodes;
}

int tix_xml_check_tags(char *xml)
{
    bool needs_sets = tix_xml_format(xml) > 1;
    size_t tags = 0, pus = 0;
    for (char *tag = xml, *end; (tag = strchr(tag, '<')) && (end = strchr(tag, '>')); tag = end) {
        if (++tags > MOST_TAGS || (pus += starts_with_word(tag, PU)) > TOPOIDX_MAX_PUS)
            return FAIL(TOPOIDX_ELIMIT, "the XML is past the limit of %d PUs or %u tags",
                        TOPOIDX_MAX_PUS, MOST_TAGS);
        if (!needs_sets || strncmp(tag, OBJECT, strlen(OBJECT)) != 0)
            continue;
        *end = '\0';
        bool trimmed = !has_complete_sets(tag) && strstr(tag, " cpuset=");
        *end = '>';
        if (trimmed)
            return FAIL(TOPOIDX_EFORMAT,
                        "the XML is malformed: %.40s... lacks complete_cpuset or complete_nodeset",
                        tag);
    }
    return 0;
}

int tix_xml_online(const char *xml, hwloc_bitmap_t *online)
{
    const char *value = attribute_of(strstr(xml, OBJECT), " online_cpuset=\"");
    return value ? read_bitmap(value, online) : 0;
}

int tix_xml_add_known_pus(const char *xml, hwloc_obj_t root, hwloc_bitmap_t known)
{
    hwloc_bitmap_t complete = nullptr;
    int result = 0;
    for (const char *tag = strstr(xml, OBJECT);
         result == 0 && tag && (tag = strstr(tag + 1, OBJECT));) {
        const char *value = attribute_of(tag, " complete_cpuset=\"");
        if (value && (result = read_bitmap(value, &complete)) == 0 &&
            shows_where_pus_are(attribute_of(tag, " type=\"NUMANode\""), complete, root))
            hwloc_bitmap_or(known, known, complete);
    }
    hwloc_bitmap_free(complete);
    return result;
}

bool tix_xml_has_emptied_object(const char *xml)
{
    if (tix_xml_format(xml) > 1)
        return false;
    for (const char *at = xml; (at = strstr(at, " complete_cpuset=\"0x0\"")); at++) {
        const char *type = attribute_of(memrchr(xml, '<', (size_t)(at - xml)), " type=\"");
        if (type && (starts_with_word(type, "Package") || starts_with_word(type, "Socket") ||
                     starts_with_word(type, "Cache") || starts_with_word(type, "L3")))
            return true;
    }
    return false;
}

static size_t count_tags(const char *from, const char *end, const char *tag)
{
    size_t count = 0;
    for (const char *at = from; (at = strstr(at, tag)) && (!end || at < end); at++)
        count++;
    return count;
}

static double number_in(const char *tag, const char *name_and_quote, locale_t plain)
{
    const char *value = attribute_of(tag, name_and_quote);
    return value ? strtod_l(value, nullptr, plain) : -1;
}

/* As in hwloc 2, a table with a row for each node is theirs, in the order of the text. */
int tix_xml_distances(struct arena *arena, const char *xml, struct distances *table)
{
    const char *start = strstr(xml, "<distances "),
               *end = start ? strstr(start, "</distances>") : nullptr;
    if (!end)
        return 0;
    size_t count = count_tags(xml, nullptr, NODE);
    if (!count || count_tags(start, end, LATENCY) != count * count)
        return 0;
    TRY(tix_allocate_distances(arena, count, table));
    locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
    if (!plain)
        return FAIL_NO_MEMORY();
    const char *tag = xml;
    for (size_t i = 0; i < count && (tag = strstr(tag + 1, NODE)); i++) {
        const char *os_index = attribute_of(tag, " os_index=\"");
        table->os_index[i] = os_index ? (int32_t)strtol(os_index, nullptr, 10) : NO_OS_INDEX;
    }
    double base = number_in(tag = start, " latency_base=\"", plain);
    for (size_t i = 0; i < count * count && (tag = strstr(tag + 1, LATENCY)); i++)
        table->values[i] = narrow_distance(base * number_in(tag, " value=\"", plain));
    freelocale(plain);
    return 0;
}
