/* A placement for people and for scripts. */
#ifndef CLI_PLACE_REPORT_H
#define CLI_PLACE_REPORT_H

#include "arguments.h"
#include "place/ranks.h"

/* JSON, or a table and a picture. */
void report_placement(const struct job *job, const struct arguments *arguments);

#endif
