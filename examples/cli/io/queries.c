#include "io/queries.h"

#include <stdlib.h>
#include <string.h>

#include "io/input.h"
#include "io/lookalikes.h"
#include "io/messages.h"
#include "io/sets.h"

static bool reads_lines(const struct queries *queries)
{
    return !queries->arguments->operand_count;
}

void begin_queries(struct queries *queries, const topoidx_t *t, const struct arguments *arguments)
{
    *queries = (struct queries){.t = t, .arguments = arguments, .answers = stdout};
    if (reads_lines(queries))
        claim_standard_input();
}

char *next_query(struct queries *queries)
{
    const struct arguments *arguments = queries->arguments;
    if (!reads_lines(queries))
        return queries->position < (size_t)arguments->operand_count
                   ? arguments->operands[queries->position++]
                   : nullptr;
    char *line;
    do
        line = read_line(&queries->position);
    while (line && line[strspn(line, " \t")] == '#');
    return line;
}

void refuse_query(const struct queries *queries, const char *why)
{
    if (reads_lines(queries))
        die("line %zu: %s", queries->position, why);
    if (queries->arguments->operand_count > 1)
        die("set %zu: %s", queries->position, why);
    die("%s", why);
}

void check_query(const struct queries *queries, int result)
{
    if (result < 0)
        refuse_query(queries, topoidx_last_error());
}

void read_set(const struct queries *queries, const char *text, topoidx_set_t *set)
{
    const struct arguments *arguments = queries->arguments;
    if (is_all(text))
        check_query(queries, topoidx_get_ids(queries->t, arguments->from, set));
    else if (!text[strspn(text, " \t")])
        topoidx_set_clear(set);
    else if (parse_set(set, text, arguments->in_name ? &arguments->in : nullptr) < 0)
        refuse_query(queries, why_not_a_set(text));
}

void read_pus(const struct queries *queries, const char *text, topoidx_set_t *set)
{
    read_set(queries, text, set);
    check_query(queries, topoidx_translate_set(queries->t, queries->arguments->from, set,
                                               TOPOIDX_PHYSICAL, set, 0));
}

static FILE *start_answer(struct queries *queries)
{
    if (!queries->answer_count++ && !reads_lines(queries))
        queries->answers = must_have(open_memstream(&queries->held, &queries->held_size));
    check_output();
    return queries->answers;
}

void answer_text(struct queries *queries, const char *text)
{
    if (queries->arguments->json) {
        answer_json(queries, json_string(text));
        return;
    }
    FILE *answers = start_answer(queries);
    fputs_unlocked(text, answers);
    putc_unlocked('\n', answers);
}

void answer_json(struct queries *queries, json_t *item)
{
    FILE *answers = start_answer(queries);
    fputs(queries->answer_count == 1 ? "[\n  " : ",\n  ", answers);
    json_dumpf(must_have(item), answers, JSON_ENCODE_ANY);
    json_decref(item);
}

void end_queries(struct queries *queries)
{
    if (queries->answers != stdout) {
        if (ferror(queries->answers) || fclose(queries->answers) != 0)
            die("out of memory");
        fwrite(queries->held, 1, queries->held_size, stdout);
        free(queries->held);
    }
    if (queries->arguments->json)
        puts(queries->answer_count ? "\n]" : "[]");
}
