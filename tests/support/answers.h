/* A digest of what an index answers to every kind of query. */
#ifndef TESTS_ANSWERS_H
#define TESTS_ANSWERS_H

#include <topoidx.h>

/* Errors count as answers, so this also runs on a damaged snapshot that still opens. */
uint64_t digest_answers(const topoidx_t *t);

/* Makes the checksum of a changed snapshot right again, as docs/snapshots.md defines it. */
void mend_checksum(void *snapshot, size_t size);

#endif
