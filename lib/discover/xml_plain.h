/*
 * Rewrites well-formed XML in the one spelling that hwloc's own reader takes, and that xml_text.c
 * searches: no comments, one space before each attribute, double quotes, and `type` first.
 * That reader passes over much of what it cannot read, so nothing else may reach it.
 */
#ifndef TOPOIDX_DISCOVER_XML_PLAIN_H
#define TOPOIDX_DISCOVER_XML_PLAIN_H

#include <stddef.h>

struct xml {
    char *text; /* from malloc, with a NUL that `size` leaves out */
    size_t size, capacity;
};

/*
 * Reads the element at *at, and moves *at past it. `file` is where line 1 starts, and ends in a
 * NUL. The caller frees xml->text, also after a failure.
 */
int tix_xml_make_plain(const char *file, const char **at, struct xml *xml);

#endif
