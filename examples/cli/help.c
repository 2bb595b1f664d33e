#include "help.h"

#include <stdcountof.h>
#include <stdio.h>

#include "options.h"

static constexpr int FIRST_COLUMN = 32;

static const char *const headings[] = {
    [GROUP_MACHINE] = "The machine",
    [GROUP_SETS] = "Sets of CPUs",
    [GROUP_JOBS] = "Jobs",
    [GROUP_ADMIN] = "Setting up a host",
};

static const char spaces_help[] =
    "\nA SPACE is a numbering, with an optional level after a colon:\n"
    "  physical   the kernel's P#: taskset, cgroups, nvidia-smi (the default)\n"
    "  logical    hwloc's L# on the whole machine: lstopo, hwloc-calc\n"
    "  abstract   the scheduler's ids: gres.conf, CpuSpecList, scontrol\n"
    "  visible    hwloc's L# inside a cpuset: lstopo and Open MPI in a job\n"
    "A LEVEL is pu, core, l1, l2, l3, socket, numa, home-numa, die or board.\n"
    "A SET is a list such as 0-3,8, a mask such as 0x10f, or all.\n";

static const char examples_help[] =
    "In place of SET..., sets are read from standard input, one a line.\n"
    "\nExamples:\n"
    "  topoidx translate --from physical --to abstract:core 0,2,4,6\n"
    "  topoidx -i 'pack:2 numa:1 l3:2 core:4 pu:2' locality 0-1 8-9\n"
    "  topoidx place -n 4 -c 2 --for srun\n"
    "  srun --cpu-bind=verbose ./app 2>&1 | topoidx -i node.xml check-job -\n"
    "\nExit status: 0, 1 for a refused input or a failed check, 2 for a wrong call.\n";

/* Ends a row whose first column has been printed. */
static void finish_row(int width, const char *text)
{
    if (width >= FIRST_COLUMN) {
        putchar('\n');
        width = 0;
    }
    printf("%*s%s\n", FIRST_COLUMN - width, "", text);
}

/* The options with these TAKES bits, or for 0 those of every command. */
static void print_options(const char *heading, unsigned bits)
{
    printf("\n%s:\n", heading);
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        const struct known_option *option = &known_options[i];
        if (bits ? !(option->bit & bits) : option->bit)
            continue;
        int width = option->letter ? printf("  -%c, ", option->letter) : printf("      ");
        width += printf("--%s %s", option->name, option->value ? option->value : "");
        finish_row(width, option->help);
    }
}

static void print_commands(void)
{
    for (enum command_group group = 0; group < countof(headings); group++) {
        printf("\n%s:\n", headings[group]);
        for (const struct command *const *each = commands; *each; each++)
            if ((*each)->group == group)
                finish_row(printf("  %s %s", (*each)->name, (*each)->usage), (*each)->summary);
    }
}

void print_help(const struct command *command)
{
    if (command) {
        printf("Usage: topoidx [OPTION]... %s%s%s\n  %s\n", command->name,
               *command->usage ? " " : "", command->usage, command->summary);
    } else {
        puts("Usage: topoidx [OPTION]... [COMMAND] [OPERAND]...\n"
             "Translate between CPU numberings, tell what CPUs share, place and check jobs.");
        print_commands();
    }
    unsigned taken = options_taken(command);
    if (taken)
        print_options(command ? "Its options" : "Options of some commands", taken);
    print_options("Options of every command", 0);
    if (taken & TAKES_FROM)
        fputs(spaces_help, stdout);
    if (!command)
        fputs(examples_help, stdout);
}
