#include <stdcountof.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "io/environment.h"
#include "io/lookalikes.h"
#include "io/messages.h"
#include "io/queries.h"
#include "io/sets.h"
#include "io/table.h"

static constexpr int MOST_SETS = 16384;
static constexpr int LONGEST_LABEL = 24;
static constexpr topoidx_level_t ONLY_HOST = -1;

/* Nearer pairs get denser marks. Of levels that are equally narrow, the first here is shown. */
static const struct mark {
    topoidx_level_t level;
    char glyph;
    int background; /* of 256 colours */
} marks[] = {
    {TOPOIDX_PU, '#', 196},        {TOPOIDX_CORE, 'C', 202}, {TOPOIDX_L1, '1', 208},
    {TOPOIDX_L2, '2', 214},        {TOPOIDX_L3, '3', 220},   {TOPOIDX_SOCKET, 's', 75},
    {TOPOIDX_HOME_NUMA, 'N', 114}, {TOPOIDX_DIE, 'd', 80},   {TOPOIDX_BOARD, '-', 146},
    {TOPOIDX_NUMA, '~', 250},      {ONLY_HOST, '.', 0},
};

static constexpr size_t MARK_COUNT = countof(marks);

struct grid {
    size_t count;
    topoidx_set_t **sets;
    uint16_t *cells;
    int narrowness[MARK_COUNT];
    bool used[MARK_COUNT], colored;
};

/* The more objects with CPUs a level has, the narrower it is: NUMA may lie above or below L3. */
static void rank_levels(const topoidx_t *t, struct grid *grid)
{
    AUTO_SET set = new_set();
    int nodes = 0;
    for (size_t i = 0; marks[i].level != ONLY_HOST; i++) {
        must(topoidx_get_online(t, set));
        must(topoidx_translate_set(t, TOPOIDX_PHYSICAL, set, TOPOIDX_LOGICAL | marks[i].level, set,
                                   TOPOIDX_SKIP_MISSING));
        int count = topoidx_set_count(set);
        if (marks[i].level == TOPOIDX_HOME_NUMA)
            nodes = count;
        /* The only board says no more than the host, and a NUMA node that is not home is wide. */
        if (marks[i].level == TOPOIDX_BOARD && count == 1)
            count = 0;
        if (marks[i].level == TOPOIDX_NUMA)
            count = nodes > 0;
        grid->narrowness[i] = count;
    }
}

static size_t mark_of(const struct grid *grid, int locality)
{
    size_t best = MARK_COUNT - 1;
    for (size_t i = 0; i < MARK_COUNT - 1; i++)
        if ((locality >> marks[i].level & 1) && grid->narrowness[i] > grid->narrowness[best])
            best = i;
    return best;
}

static const char *name_of(size_t mark)
{
    return marks[mark].level == ONLY_HOST ? "node" : topoidx_level_name(marks[mark].level);
}

static void draw_cell(const struct grid *grid, size_t mark)
{
    if (grid->colored && marks[mark].background) {
        printf("\033[30;48;5;%dm %c\033[0m", marks[mark].background, marks[mark].glyph);
        return;
    }
    putchar_unlocked(' ');
    putchar_unlocked(marks[mark].glyph);
}

/* Column numbers read downward. */
static void draw_heading(size_t count, int digits)
{
    size_t place = 1;
    while (place * 10 < count)
        place *= 10;
    for (; place; place /= 10) {
        printf("%*s ", digits, "");
        for (size_t column = 0; column < count; column++)
            printf(" %c", column < place && place > 1 ? ' ' : (char)('0' + column / place % 10));
        puts(place > 1 ? "" : "  CPUs (P#)");
    }
}

static void draw(struct grid *grid)
{
    int digits = snprintf(nullptr, 0, "%zu", grid->count - 1);
    draw_heading(grid->count, digits);
    for (size_t row = 0; row < grid->count; row++) {
        printf("%*zu ", digits, row);
        const uint16_t *cells = grid->cells + row * grid->count;
        for (size_t column = 0, mark = 0; column < grid->count; column++) {
            if (!column || cells[column] != cells[column - 1])
                grid->used[mark = mark_of(grid, cells[column])] = true;
            draw_cell(grid, mark);
        }
        const char *label = text_of(grid->sets[row], TOPOIDX_LIST);
        const char *cut =
            strlen(label) > LONGEST_LABEL ? memrchr(label, ',', LONGEST_LABEL) : nullptr;
        printf("  %.*s%s\n", cut ? (int)(cut - label) : LONGEST_LABEL, *label ? label : "unbound",
               cut ? ",..." : "");
        check_output();
    }
    putchar('\n');
    for (size_t mark = 0; mark < MARK_COUNT; mark++) {
        if (grid->used[mark]) {
            draw_cell(grid, mark);
            printf(" %s%s", marks[mark].level == ONLY_HOST ? "host" : name_of(mark),
                   memchr(grid->used + mark + 1, true, MARK_COUNT - 1 - mark) ? "  " : "\n");
        }
    }
}

static void answer_rows(struct queries *queries, const struct grid *grid)
{
    for (size_t row = 0; row < grid->count; row++) {
        json_t *names = must_have(json_array());
        for (size_t column = 0; column < grid->count; column++)
            append(names,
                   json_string(name_of(mark_of(grid, grid->cells[row * grid->count + column]))));
        answer_json(queries, names);
    }
}

static void read_sets(struct queries *queries, struct grid *grid)
{
    size_t blanks = 0; /* an empty line is an unbound rank, unless no set follows it */
    bool in_doubt = false;
    grid->sets = must_have(calloc(MOST_SETS, sizeof(topoidx_set_t *)));
    for (const char *text; (text = next_query(queries));) {
        if (!queries->arguments->operand_count && !text[strspn(text, " \t")]) {
            blanks++;
            continue;
        }
        if (grid->count + blanks >= MOST_SETS)
            die("more sets than the limit of %d", MOST_SETS);
        for (; blanks; blanks--)
            grid->sets[grid->count++] = new_set();
        in_doubt = !queries->arguments->in_name && is_several_masks(text);
        read_pus(queries, text, grid->sets[grid->count++] = new_set());
    }
    if (!grid->count)
        die("no sets to compare");
    /* Nobody draws one set against itself, so its parts are more likely the ranks. */
    if (grid->count == 1 && in_doubt)
        die("the only set may be a list of Slurm's masks: %s; if it is one mask, say --in "
            "hwloc-mask",
            advice_on_masks);
}

static int run(const topoidx_t *t, const struct arguments *arguments)
{
    struct grid grid = {.colored = wants_colour()};
    struct queries queries;
    begin_queries(&queries, t, arguments);
    read_sets(&queries, &grid);
    grid.cells = must_have(malloc(grid.count * grid.count * sizeof *grid.cells));
    must(topoidx_locality_matrix(t, (const topoidx_set_t *const *)grid.sets, grid.count,
                                 grid.cells));
    rank_levels(t, &grid);
    if (arguments->json)
        answer_rows(&queries, &grid);
    else
        draw(&grid);
    end_queries(&queries);
    for (size_t i = 0; i < grid.count; i++)
        topoidx_set_free(grid.sets[i]);
    free(grid.sets);
    free(grid.cells);
    return 0;
}

const struct command matrix_command = {
    .name = "matrix",
    .usage = "SET...",
    .summary = "the narrowest level that each pair shares",
    .group = GROUP_SETS,
    .takes = READS_SETS,
    .most_operands = ANY_NUMBER,
    .run = run,
};
