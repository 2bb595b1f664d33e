#include "command.h"
#include "io/queries.h"
#include "io/sets.h"

static int run(const topoidx_t *t, const struct arguments *arguments)
{
    unsigned flags = (arguments->whole ? TOPOIDX_WHOLE : 0) |
                     (arguments->skip_missing ? TOPOIDX_SKIP_MISSING : 0);
    struct queries queries;
    AUTO_SET set = new_set();
    begin_queries(&queries, t, arguments);
    for (const char *text; (text = next_query(&queries));) {
        read_set(&queries, text, set);
        check_query(&queries,
                    topoidx_translate_set(t, arguments->from, set, arguments->to, set, flags));
        answer_text(&queries, text_of(set, arguments->out));
    }
    end_queries(&queries);
    return 0;
}

const struct command translate_command = {
    .name = "translate",
    .usage = "--from SPACE --to SPACE SET...",
    .summary = "each set in another numbering",
    .group = GROUP_SETS,
    .takes = READS_SETS | TAKES_TO | TAKES_WHOLE | TAKES_SKIP_MISSING | TAKES_OUT,
    .needs = TAKES_FROM | TAKES_TO,
    .most_operands = ANY_NUMBER,
    .run = run,
};
