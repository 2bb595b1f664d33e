/* The queries that have a floor of their own, on its inputs and on others. */
#include "bench.h"
#include "open_mpi.h"

#define PMIX_BITS (TOPOIDX_ON_NODE | (2 * TOPOIDX_ON_NUMA - 1))

WORK(our_to_logical, topoidx_translate(m->t, P, m->physical[i], L))
WORK(peer_to_logical,
     hwloc_get_pu_obj_by_os_index(m->topology, (unsigned)m->physical[i])->logical_index)

WORK(our_to_physical, topoidx_translate(m->t, L, m->logical[i], P))
WORK(peer_to_physical,
     hwloc_get_obj_by_type(m->topology, HWLOC_OBJ_PU, (unsigned)m->logical[i])->os_index)

static int walk_pus(const struct machine *m, hwloc_const_bitmap_t in, hwloc_bitmap_t out)
{
    hwloc_bitmap_zero(out);
    for (hwloc_obj_t pu = m->levels[m->level_count - 2].first; pu; pu = pu->next_cousin)
        if (hwloc_bitmap_isset(in, pu->os_index))
            hwloc_bitmap_set(out, pu->logical_index);
    return 0;
}

#define TRANSLATE_SET(stem, shape)                                                                 \
    WORK(our_##stem, topoidx_translate_set(m->t, P, m->a[shape][i].set, L, out->set, 0))           \
    WORK(peer_##stem, walk_pus(m, m->a[shape][i].bitmap, out->bitmap))

TRANSLATE_SET(translate_set, SCATTERED)
TRANSLATE_SET(translate_core, ONE_CORE)
TRANSLATE_SET(translate_half, HALF)
TRANSLATE_SET(translate_huge, ONCE_HUGE)

#define LIST(stem, shape)                                                                          \
    WORK(our_parse_##stem, topoidx_set_parse(out->set, m->a[shape][i].list, TOPOIDX_LIST))         \
    WORK(peer_parse_##stem, hwloc_bitmap_list_sscanf(out->bitmap, m->a[shape][i].list))            \
    WORK(our_format_##stem,                                                                        \
         topoidx_set_format(m->a[shape][i].set, TOPOIDX_LIST, out->text, TEXT_SIZE))               \
    WORK(peer_format_##stem,                                                                       \
         hwloc_bitmap_list_snprintf(out->text, TEXT_SIZE, m->a[shape][i].bitmap))

LIST(list, SCATTERED)
LIST(half, HALF)
LIST(huge, ONCE_HUGE)

#define LOCALITY(stem, shape)                                                                      \
    WORK(our_##stem, topoidx_locality(m->t, m->a[shape][i].set, m->b[shape][i].set) & PMIX_BITS)   \
    WORK(peer_##stem, scan_locality(m, m->a[shape][i].bitmap, m->b[shape][i].bitmap))

LOCALITY(locality_core, ONE_CORE)
LOCALITY(locality_block, BLOCK)
LOCALITY(locality_scattered, SCATTERED)
LOCALITY(locality_half, HALF)
LOCALITY(locality_huge, ONCE_HUGE)

/* Open MPI allocates its answer. Only the check, which does one case at a time, copies it. */
static int open_mpi_string(const struct machine *m, char *list, char *copy)
{
    char *string = opal_hwloc_base_get_locality_string(m->topology, list);
    if (copy)
        snprintf(copy, TEXT_SIZE, "%s", string);
    free(string);
    return 1;
}

#define STRINGS(stem, shape)                                                                       \
    WORK(our_make_##stem,                                                                          \
         topoidx_locality_string(m->t, m->a[shape][i].set, out->text, TEXT_SIZE) > 0)              \
    WORK(peer_make_##stem,                                                                         \
         open_mpi_string(m, m->a[shape][i].list, end - first == 1 ? out->text : nullptr))          \
    WORK(our_compare_##stem,                                                                       \
         end - first == 1 ? topoidx_locality_to_ompi(topoidx_compare_strings(                      \
                                m->a[shape][i].string, m->b[shape][i].string))                     \
                          : topoidx_compare_strings(m->a[shape][i].string, m->b[shape][i].string)) \
    WORK(peer_compare_##stem,                                                                      \
         opal_hwloc_compute_relative_locality(m->a[shape][i].string, m->b[shape][i].string))

STRINGS(string, ONE_CORE)
STRINGS(scattered, SCATTERED)

static int scan_triangle(const struct machine *m, uint16_t *cells)
{
    int n = m->rank_count;
    for (int i = 0; i < n; i++)
        for (int j = i; j < n; j++)
            cells[i * n + j] = cells[j * n + i] =
                (uint16_t)scan_locality(m, m->rank_bitmaps[i], m->rank_bitmaps[j]);
    return 0;
}

WORK(our_matrix, topoidx_locality_matrix(m->t, m->rank_sets, (size_t)m->rank_count, out->cells))
WORK(peer_matrix, scan_triangle(m, out->cells))

ROWS(FLOORS, ROW("physical-to-logical", to_logical, 10, 100, 700),
     ROW("logical-to-physical", to_physical, 1.5, 1.5, 1.5),
     ROW("translate-set", translate_set, 8, 10, 12), ROW("parse-list", parse_list, 3, 3, 3),
     ROW("format-list", format_list, 7, 15, 15), ROW("locality-core", locality_core, 5, 5, 25),
     ROW("locality-block", locality_block, 5, 5, 15),
     ROW("locality-scattered", locality_scattered, 4, 4, 8),
     ROW("make-string", make_string, 40, 70, 1000),
     ROW("compare-strings", compare_string, 20, 20, 20), ROW("matrix", matrix, 4, 80, 600))

ROWS(CALLS, ROW("translate-set, one core", translate_core, 2, 2, 2),
     ROW("translate-set, half", translate_half, 2, 2, 2),
     ROW("translate-set, once 65535", translate_huge, 2, 2, 2),
     ROW("parse-list, half", parse_half, 2, 2, 2), ROW("parse-list, one id", parse_huge, 2, 2, 2),
     ROW("format-list, half", format_half, 2, 2, 2),
     ROW("format-list, once 65535", format_huge, 2, 2, 2),
     ROW("locality, half", locality_half, 2, 2, 2),
     ROW("locality, once 65535", locality_huge, 2, 2, 2),
     ROW("make-string, scattered", make_scattered, 2, 2, 2),
     ROW("compare-strings, scattered", compare_scattered, 2, 2, 2))
