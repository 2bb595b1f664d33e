/* The step of a survey that needs no option: memory, distances and kinds of CPU. */
#ifndef TOPOIDX_DISCOVER_NODES_H
#define TOPOIDX_DISCOVER_NODES_H

#include "discover/survey.h"

/* After tix_survey_cpusets. */
int tix_survey_nodes_and_kinds(const struct survey *survey);

#endif
