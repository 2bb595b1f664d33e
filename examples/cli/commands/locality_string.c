#include "commands/commands.h"
#include "io/messages.h"
#include "io/queries.h"
#include "io/sets.h"

const char *locality_string(const topoidx_t *t, const topoidx_set_t *pus)
{
    static char text[TOPOIDX_MAX_TEXT];
    must(topoidx_locality_string(t, pus, text, sizeof text));
    return text;
}

int run_locality_string(const topoidx_t *t, const struct arguments *arguments)
{
    struct queries queries;
    topoidx_set_t *pus = new_set();
    begin_queries(&queries, t, arguments);
    for (const char *text; (text = next_query(&queries));) {
        read_pus(&queries, text, pus);
        answer_text(&queries, locality_string(t, pus));
    }
    end_queries(&queries);
    topoidx_set_free(pus);
    return 0;
}
