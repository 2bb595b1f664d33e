#include "commands/commands.h"
#include "io/queries.h"
#include "io/sets.h"

int run_translate(const topoidx_t *t, const struct arguments *arguments)
{
    struct queries queries;
    topoidx_set_t *set = new_set();
    begin_queries(&queries, t, arguments);
    for (const char *text; (text = next_query(&queries));) {
        read_set(&queries, text, set);
        check_query(&queries, topoidx_translate_set(t, arguments->from, set, arguments->to, set,
                                                    arguments->flags));
        answer_text(&queries, text_of(set, arguments->out));
    }
    end_queries(&queries);
    topoidx_set_free(set);
    return 0;
}
