/* Functions that Open MPI 4's libopen-pal exports without a public header. */
#ifndef TESTS_OPEN_MPI_H
#define TESTS_OPEN_MPI_H

#include <hwloc.h>
#include <stdint.h>

char *opal_hwloc_base_get_locality_string(hwloc_topology_t topology, char *list);
uint16_t opal_hwloc_base_get_relative_locality(hwloc_topology_t topology, char *a, char *b);
uint16_t opal_hwloc_compute_relative_locality(char *a, char *b);

#endif
