/* The few things that hwloc drops or does not check when it reads XML, taken from the text. */
#ifndef TOPOIDX_DISCOVER_XML_TEXT_H
#define TOPOIDX_DISCOVER_XML_TEXT_H

#include <hwloc.h>

#include "machine/tree.h"

/* The format's major version. */
unsigned long tix_xml_format(const char *xml);

/* Refuses what hwloc would crash on, or take long to find too large. The text ends as it was. */
int tix_xml_check_tags(char *xml);

/* XML 1 keeps offline PUs in its tree, and hwloc 2 ignores which. The caller frees *online. */
int tix_xml_online(const char *xml, hwloc_bitmap_t *online);

/* Adds the complete_cpuset of each object below the root, which hwloc 2 trims in XML 1. */
int tix_xml_add_known_pus(const char *xml, hwloc_obj_t root, hwloc_bitmap_t known);

/* Whether XML 1 has a package or a cache with no CPUs at all, which hwloc drops from it. */
bool tix_xml_has_emptied_object(const char *xml);

/* hwloc 2 exports the nodes' distances to XML 1 at a depth where hwloc 1 does not find them. */
int tix_xml_distances(struct arena *arena, const char *xml, struct distances *table);

/* The node of a machine that has only one may be given the root's sets, and says nothing. */
static inline bool shows_where_pus_are(bool is_node, hwloc_const_bitmap_t complete,
                                       hwloc_obj_t root)
{
    return !is_node || !hwloc_bitmap_isequal(complete, root->complete_cpuset);
}

#endif
