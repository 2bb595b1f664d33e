#include <stdcountof.h>
#include <string.h>

#include "command.h"
#include "io/lookalikes.h"
#include "io/messages.h"
#include "io/queries.h"
#include "io/sets.h"
#include "io/table.h"

static const topoidx_level_t printed_order[] = {
    TOPOIDX_BOARD, TOPOIDX_SOCKET, TOPOIDX_DIE, TOPOIDX_NUMA, TOPOIDX_HOME_NUMA,
    TOPOIDX_L3,    TOPOIDX_L2,     TOPOIDX_L1,  TOPOIDX_CORE, TOPOIDX_PU};

static void answer_levels(struct queries *queries, int locality)
{
    char line[80], *end = stpcpy(line, "node");
    json_t *names = queries->arguments->json ? must_have(json_pack("[s]", "node")) : nullptr;
    for (size_t i = 0; i < countof(printed_order); i++) {
        if (!topoidx_shares(locality, printed_order[i]))
            continue;
        const char *name = topoidx_level_name(printed_order[i]);
        end = stpcpy(stpcpy(end, " "), name);
        if (names)
            append(names, json_string(name));
    }
    if (names)
        answer_json(queries, names);
    else
        answer_text(queries, line);
}

/* Cuts a line at its one tab, and returns what follows. Blanks around a whole pair do not count. */
static const char *second_of_line(const struct queries *queries, char **line)
{
    char *start = *line + strspn(*line, " \t"), *tab = strchr(start, '\t');
    if (!tab)
        tab = strrchr(start = *line, '\t'); /* the first set is empty */
    char *second = tab ? tab + strspn(tab, " \t") : nullptr;
    const char *third = second ? strchr(second, '\t') : nullptr;
    if (!tab || (third && third[strspn(third, " \t")]))
        refuse_query(queries, advice_on(*line) ?: "expected two sets, parted by a tab");
    *tab = '\0';
    *line = start;
    return second;
}

static int run(const topoidx_t *t, const struct arguments *arguments)
{
    if (arguments->operand_count == 1) {
        const char *advice = advice_on(arguments->operands[0]);
        die_of_usage("locality needs two sets%s%s", advice ? ", and " : "", advice ?: "");
    }
    struct queries queries;
    AUTO_SET a = new_set();
    AUTO_SET b = new_set();
    begin_queries(&queries, t, arguments);
    for (char *first; (first = next_query(&queries));) {
        if (!arguments->operand_count && !first[strspn(first, " ")])
            continue;
        const char *second = arguments->operand_count ? nullptr : second_of_line(&queries, &first);
        read_pus(&queries, first, a);
        read_pus(&queries, second ? second : next_query(&queries), b);
        answer_levels(&queries, must(topoidx_locality(t, a, b)));
    }
    end_queries(&queries);
    return 0;
}

const struct command locality_command = {
    .name = "locality",
    .usage = "SET SET",
    .summary = "the levels that two sets share",
    .group = GROUP_SETS,
    .takes = READS_SETS,
    .most_operands = 2,
    .run = run,
};
