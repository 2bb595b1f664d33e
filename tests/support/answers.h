/* The answers of an index to many seeded queries, as one number. */
#ifndef TESTS_ANSWERS_H
#define TESTS_ANSWERS_H

#include <topoidx.h>

uint64_t digest_answers(const topoidx_t *t);

/* Only what format 1 holds. Release 1.0's values are recorded, so this must never change. */
uint64_t digest_format_1_answers(const topoidx_t *t);

#endif
