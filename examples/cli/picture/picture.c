#include "picture/picture.h"

#include <stdcountof.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "io/environment.h"
#include "io/messages.h"
#include "io/sets.h"
#include "picture/ruler.h"

enum mark {
    MARK_OWN,
    MARK_PART,
    MARK_FAULT,
    MARK_PART_FAULT,
    MARK_GPU,
    MARK_BARRED,
    MARK_OTHER,
    MARK_BORDER
};

static const struct {
    char sign;
    const char *colour, *meaning;
} marks[] = {
    [MARK_OWN] = {'#', "0;32", "the rank's"},
    [MARK_PART] = {'+', "0;32", "in part"},
    [MARK_FAULT] = {'X', "0;1;31", "at fault"},
    [MARK_PART_FAULT] = {'x', "0;1;31", "in part, at fault"},
    [MARK_GPU] = {'g', "0;36", "at its GPU"},
    [MARK_BARRED] = {'-', "0;2", "not available"},
    [MARK_OTHER] = {'.', "0;2", nullptr},
    [MARK_BORDER] = {0, "0", nullptr},
};

/* How many PUs of a set each column has. */
struct tally {
    int at[MOST_COLUMNS];
};

struct canvas {
    const struct ruler *ruler;
    struct tally online, available;
    int margin;
    bool has_colour, is_used[countof(marks)];
};

static struct tally tally_of(const struct ruler *ruler, const topoidx_set_t *pus)
{
    struct tally tally = {};
    for (int pu = -1; (pu = topoidx_set_next(pus, pu)) >= 0;)
        tally.at[ruler->column_of_pu[pu]]++;
    return tally;
}

static void change_colour(const struct canvas *canvas, enum mark mark)
{
    if (canvas->has_colour)
        printf("\033[%sm", marks[mark].colour);
}

static void print_row(struct canvas *canvas, const struct picture_row *row)
{
    const struct ruler *ruler = canvas->ruler;
    struct tally own = tally_of(ruler, row->pus), faulty = tally_of(ruler, row->faulty),
                 gpu = tally_of(ruler, row->gpu);
    printf("%-*s", canvas->margin, row->label);
    enum mark last = MARK_BORDER;
    for (int column = 0; column < ruler->width; column++) {
        bool is_part = own.at[column] < canvas->available.at[column];
        enum mark mark = !canvas->online.at[column]      ? MARK_BORDER
                         : faulty.at[column]             ? MARK_FAULT + is_part
                         : own.at[column]                ? MARK_OWN + is_part
                         : !canvas->available.at[column] ? MARK_BARRED
                         : gpu.at[column]                ? MARK_GPU
                                                         : MARK_OTHER;
        if (mark != last)
            change_colour(canvas, last = mark);
        canvas->is_used[mark] = true;
        putchar(mark == MARK_BORDER ? ruler->borders[column] : marks[mark].sign);
    }
    change_colour(canvas, MARK_BORDER);
    if (row->note && *row->note)
        printf("  %s", row->note);
    putchar('\n');
}

static void print_key(const struct canvas *canvas)
{
    int cores = canvas->ruler->cores_a_mark;
    printf("%*sa mark is ", canvas->margin, "");
    if (cores > 1)
        printf("up to %d cores:", cores);
    else
        printf("a %s:", cores ? "core" : "CPU");
    for (enum mark mark = MARK_OWN; mark < MARK_OTHER; mark++) {
        if (!canvas->is_used[mark])
            continue;
        change_colour(canvas, mark);
        printf("  %c", marks[mark].sign);
        change_colour(canvas, MARK_BORDER);
        printf(" %s", marks[mark].meaning);
    }
    putchar('\n');
}

void print_picture(const topoidx_t *t, const topoidx_set_t *available,
                   const struct picture_row *rows, size_t count)
{
    static const char *const titles[HEADING_COUNT] = {"socket", "node", "core"};
    size_t longest = strlen(titles[HEADING_SOCKET]);
    for (size_t i = 0; i < count; i++)
        longest = strlen(rows[i].label) > longest ? strlen(rows[i].label) : longest;
    struct canvas canvas = {.margin = (int)longest + 2, .has_colour = wants_colour()};

    struct winsize window = {};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
    int room = (window.ws_col ? window.ws_col : 80) - canvas.margin;
    AUTO_FREE struct ruler *ruler = new_ruler(t, room > 32 ? room : 32);
    AUTO_SET online = new_set();
    must(topoidx_get_online(t, online));
    canvas.ruler = ruler;
    canvas.online = tally_of(ruler, online);
    canvas.available = tally_of(ruler, available);

    for (enum heading heading = HEADING_SOCKET; heading < HEADING_COUNT; heading++)
        printf("%-*s%s\n", canvas.margin, titles[heading], ruler->headings[heading]);
    for (size_t i = 0; i < count; i++)
        print_row(&canvas, &rows[i]);
    print_key(&canvas);
}
