/* The SET operands of a command, or the lines of standard input in their place. */
#ifndef CLI_IO_QUERIES_H
#define CLI_IO_QUERIES_H

#include <jansson.h>
#include <stdio.h>

#include "arguments.h"

struct queries {
    const topoidx_t *t;
    const struct arguments *arguments;
    size_t position; /* the operand or line in hand, from 1 */

    FILE *answers;
    char *held; /* answers to operands wait here, so that a bad one prints nothing at all */
    size_t held_size, answer_count;
};

void begin_queries(struct queries *queries, const topoidx_t *t, const struct arguments *arguments);

/* NULL after the last. Lines that start with # are passed over. */
char *next_query(struct queries *queries);

/* Both die, and name the line or operand in hand. The second does so for an error code. */
[[noreturn]] void refuse_query(const struct queries *queries, const char *why);
void check_query(const struct queries *queries, int result);

/* Reads a set as it is, or as the physical PUs that it stands for. */
void read_set(const struct queries *queries, const char *text, topoidx_set_t *set);
void read_pus(const struct queries *queries, const char *text, topoidx_set_t *set);

/* One answer: a line of text, or an item of the JSON array. The second takes the item over. */
void answer_text(struct queries *queries, const char *text);
void answer_json(struct queries *queries, json_t *item);

void end_queries(struct queries *queries);

#endif
