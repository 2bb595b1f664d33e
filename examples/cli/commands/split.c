#include "command.h"
#include "io/queries.h"
#include "io/sets.h"
#include "io/table.h"

/* A colour depends on its own set alone, so any number of sets can stream through. */
static int run(const topoidx_t *t, const struct arguments *arguments)
{
    struct queries queries;
    AUTO_SET pus = new_set();
    begin_queries(&queries, t, arguments);
    for (const char *text; (text = next_query(&queries));) {
        int color;
        read_pus(&queries, text, pus);
        check_query(&queries,
                    topoidx_split(t, arguments->by, &(const topoidx_set_t *){pus}, 1, &color));
        char number[16] = "-";
        if (color != TOPOIDX_NO_COLOR)
            snprintf(number, sizeof number, "%d", color);
        if (arguments->json)
            answer_json(&queries, json_of_id(color));
        else
            answer_text(&queries, number);
    }
    end_queries(&queries);
    return 0;
}

const struct command split_command = {
    .name = "split",
    .usage = "--by LEVEL SET...",
    .summary = "a colour for each set, or - for none",
    .group = GROUP_SETS,
    .takes = READS_SETS | TAKES_BY,
    .needs = TAKES_BY,
    .most_operands = ANY_NUMBER,
    .run = run,
};
