/* Reading the pieces of XML, and writing them in the plain spelling of xml_plain.h. */
#ifndef TOPOIDX_DISCOVER_XML_SCAN_H
#define TOPOIDX_DISCOVER_XML_SCAN_H

#include <string.h>

#include "base/ascii.h"
#include "base/error.h"
#include "discover/xml_plain.h"

struct span {
    const char *start;
    size_t length;
};

#define SPAN(literal) ((struct span){literal, sizeof(literal) - 1})

struct scanner {
    const char *file, *at;
    struct xml *xml;
};

/* What a byte may be part of. */
enum {
    IN_NAME = 1,
    IN_HWLOC_NAME = 2,
    IN_PLAIN_VALUE = 4
};

[[gnu::visibility("hidden")]] extern const unsigned char tix_xml_classes[256];

static inline const char *skip_class(const char *at, unsigned class)
{
    while (tix_xml_classes[(unsigned char)*at] & class)
        at++;
    return at;
}

/* Web pages and mail turn indentation into no-break spaces. */
static inline const char *skip_spacing(const char *at)
{
    while (at = skip_blanks(at), at[0] == '\xc2' && at[1] == '\xa0')
        at += 2;
    return at;
}

static inline bool spans_equal(struct span a, struct span b)
{
    return a.length == b.length && !memcmp(a.start, b.start, a.length);
}

int tix_xml_grow(struct xml *xml, size_t size);

static inline int make_room(struct xml *xml, size_t size)
{
    return xml->size + size < xml->capacity ? 0 : tix_xml_grow(xml, size);
}

/* Follows make_room. */
static inline void put_span(struct xml *xml, struct span span)
{
    memcpy(xml->text + xml->size, span.start, span.length);
    xml->size += span.length;
}

/* Sets the message for what stands at `at`. */
COLD void tix_xml_explain(const struct scanner *scanner, const char *at, const char *cause);
#define FAIL_XML(scanner, at, cause) (tix_xml_explain(scanner, at, cause), TOPOIDX_EFORMAT)

/* Writes a value with the entities that hwloc knows, and leaves room for a closing quote. */
int tix_xml_put_value(const struct scanner *scanner, struct span value);

/* Passes over a comment or a processing instruction, and returns 1 if there was one. */
int tix_xml_skip_aside(struct scanner *scanner);

/* Ends an opening tag with the length of the element's text, and writes that text. */
int tix_xml_put_content(struct scanner *scanner);

#endif
