#include "command.h"
#include "io/queries.h"
#include "io/sets.h"

static int run(const topoidx_t *t, const struct arguments *arguments)
{
    struct queries queries;
    AUTO_SET pus = new_set();
    begin_queries(&queries, t, arguments);
    for (const char *text; (text = next_query(&queries));) {
        read_pus(&queries, text, pus);
        answer_text(&queries, locality_string(t, pus));
    }
    end_queries(&queries);
    return 0;
}

const struct command locality_string_command = {
    .name = "locality-string",
    .usage = "SET...",
    .summary = "Open MPI's locality string for each set",
    .group = GROUP_SETS,
    .takes = READS_SETS,
    .most_operands = ANY_NUMBER,
    .run = run,
};
