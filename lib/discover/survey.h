/* The steps that copy a loaded topology into a tree. */
#ifndef TOPOIDX_DISCOVER_SURVEY_H
#define TOPOIDX_DISCOVER_SURVEY_H

#include "discover/compat.h"
#include "discover/discover.h"
#include "discover/system.h"

struct pci_function {
    hwloc_obj_t object;
    uint32_t holder; /* in the tree */
};

struct survey {
    struct discovery *discovery;
    hwloc_topology_t topology;
    hwloc_const_bitmap_t online; /* NULL if every PU in the topology is */
    bool is_own_discovery;
    const char *xml;         /* what the topology was loaded from, or NULL */
    const char *system_root; /* where the machine's /sys and /proc are, or NULL for a recording */
    struct losses *losses;   /* if set, the tree is held against the kernel's files */

    struct pci_function *functions;
    size_t function_count;
};

static inline struct system system_of(const struct survey *survey)
{
    return (struct system){survey->discovery->arena, survey->system_root};
}

int tix_survey(struct survey *survey);

/* The steps of tix_survey, in their order. */
int tix_survey_objects(struct survey *survey);
int tix_survey_cpusets(const struct survey *survey);
int tix_survey_devices(const struct survey *survey);

/* Copies the ids below word_count * 64. */
void tix_copy_bitmap(hwloc_const_bitmap_t bitmap, uint64_t *words, size_t word_count);

#endif
