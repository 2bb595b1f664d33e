/* Loading a topology of our own, for as long as one survey takes. */
#ifndef TOPOIDX_DISCOVER_LOAD_H
#define TOPOIDX_DISCOVER_LOAD_H

#include "discover/survey.h"

/* Chooses the source of survey->topology and loads it. */
typedef int topology_loader(struct survey *survey, const void *source);

int tix_load_and_survey(struct survey *survey, topology_loader *load, const void *source);

#endif
