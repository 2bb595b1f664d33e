/* Hashes of all that must be as it was, for a snapshot to stand in for discovery. */
#ifndef TOPOIDX_SYSTEM_FINGERPRINT_H
#define TOPOIDX_SYSTEM_FINGERPRINT_H

#include "discover/system.h"
#include "machine/facts.h"

/* Takes the aspects before `end`. One that cannot be told stays 0, and matches none. */
int tix_take_fingerprint(struct system system, enum aspect end, uint64_t prints[ASPECT_COUNT]);

/* What it means that an aspect differs. */
const char *tix_describe_change(enum aspect aspect);

#endif
