#include "arguments.h"

#include <errno.h>
#include <getopt.h>
#include <limits.h>
#include <stdcountof.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "commands/commands.h"
#include "io/messages.h"
#include "io/sets.h"

#define READS_SETS (TAKES_FROM | TAKES_IN)

static const struct command commands[] = {
    {"show", run_show, TAKES_OUT, 0, 0, 0, NO_DEVICES},
    {"layout", run_layout, 0, 0, 0, 0, NO_DEVICES},
    {"translate", run_translate,
     READS_SETS | TAKES_TO | TAKES_WHOLE | TAKES_SKIP_MISSING | TAKES_OUT, TAKES_FROM | TAKES_TO, 0,
     INT_MAX, NO_DEVICES},
    {"locality", run_locality, READS_SETS, 0, 0, 2, NO_DEVICES},
    {"locality-string", run_locality_string, READS_SETS, 0, 0, INT_MAX, NO_DEVICES},
    {"split", run_split, READS_SETS | TAKES_BY, TAKES_BY, 0, INT_MAX, NO_DEVICES},
    {"matrix", run_matrix, READS_SETS, 0, 0, INT_MAX, NO_DEVICES},
    {"binding", run_binding, TAKES_OUT, 0, 0, 1, NO_DEVICES},
    {"devices", run_devices, TAKES_OUT, 0, 0, 0, DEVICES},
    {"gres", run_gres, TAKES_NVIDIA_SMI | TAKES_NODE, 0, 0, 0, DEVICES_IF_ANY},
    {"check-gres", run_check_gres, TAKES_NVIDIA_SMI | TAKES_NODE, 0, 1, 1, DEVICES_IF_ANY},
    {"save", run_save, 0, 0, 1, 1, DEVICES_IF_ANY},
};

/* The value of an option that only some commands take is COMMAND_OPTION and its TAKES bit. */
enum {
    SOCKET_AS = 256,
    ALLOW_ECORES,
    THREADS,
    ALLOWED,
    PARTIAL,
    JSON,
    COMMAND_OPTION = 1 << 16
};

static const struct option long_options[] = {
    {"input", required_argument, nullptr, 'i'},
    {"socket-as", required_argument, nullptr, SOCKET_AS},
    {"allow-ecores", no_argument, nullptr, ALLOW_ECORES},
    {"threads-per-core", required_argument, nullptr, THREADS},
    {"allowed", required_argument, nullptr, ALLOWED},
    {"partial", no_argument, nullptr, PARTIAL},
    {"json", no_argument, nullptr, JSON},
    {"help", no_argument, nullptr, 'h'},
    {"version", no_argument, nullptr, 'V'},
    {"from", required_argument, nullptr, COMMAND_OPTION | TAKES_FROM},
    {"to", required_argument, nullptr, COMMAND_OPTION | TAKES_TO},
    {"whole", no_argument, nullptr, COMMAND_OPTION | TAKES_WHOLE},
    {"skip-missing", no_argument, nullptr, COMMAND_OPTION | TAKES_SKIP_MISSING},
    {"by", required_argument, nullptr, COMMAND_OPTION | TAKES_BY},
    {"in", required_argument, nullptr, COMMAND_OPTION | TAKES_IN},
    {"out", required_argument, nullptr, COMMAND_OPTION | TAKES_OUT},
    {"nvidia-smi", required_argument, nullptr, COMMAND_OPTION | TAKES_NVIDIA_SMI},
    {"node", required_argument, nullptr, COMMAND_OPTION | TAKES_NODE},
    {0},
};

/* The digits make "-1" an operand, so that it is refused as a set and not as an option. */
static const char short_options[] = "-:i:hV0::1::2::3::4::5::6::7::8::9::";

static int checked_value(int result, const char *option)
{
    if (result < 0)
        die_of_usage("%s: %s", option, topoidx_last_error());
    return result;
}

static topoidx_format_t parse_format(const char *name)
{
    static const char *const names[] = {"list", "mask", "kernel-mask", "hwloc-mask"};
    for (topoidx_format_t format = TOPOIDX_LIST; format <= TOPOIDX_HWLOC_MASK; format++)
        if (!strcasecmp(name, names[format]))
            return format;
    die_of_usage("no format \"%s\": use list, mask, kernel-mask or hwloc-mask", name);
}

int parse_count(const char *text, const char *what)
{
    char *end;
    errno = 0;
    long number = strtol(text, &end, 10);
    if (errno || end == text || end[strspn(end, " \t\r\n")] || number < 0 || number > INT_MAX)
        die_of_usage("%s: \"%s\" is not a number of 0 or more", what, text);
    return (int)number;
}

static void set_allowed(topoidx_options_t *options, const char *text)
{
    topoidx_set_t *set = new_set();
    if (parse_set(set, text, nullptr) < 0 || topoidx_options_set_allowed(options, set) < 0)
        die("--allowed: %s", topoidx_last_error());
    topoidx_set_free(set);
}

static void take_command_option(struct arguments *arguments, unsigned option)
{
    arguments->given |= option;
    switch (option) {
    case TAKES_FROM:
        arguments->from = checked_value(topoidx_space_parse(optarg), "--from");
        break;
    case TAKES_TO:
        arguments->to = checked_value(topoidx_space_parse(optarg), "--to");
        break;
    case TAKES_WHOLE:
        arguments->flags |= TOPOIDX_WHOLE;
        break;
    case TAKES_SKIP_MISSING:
        arguments->flags |= TOPOIDX_SKIP_MISSING;
        break;
    case TAKES_BY:
        arguments->by = checked_value(topoidx_level_parse(optarg), "--by");
        break;
    case TAKES_IN:
        arguments->in = parse_format(optarg);
        break;
    case TAKES_OUT:
        arguments->out = parse_format(optarg);
        break;
    case TAKES_NVIDIA_SMI:
        arguments->nvidia_smi = optarg;
        break;
    default:
        arguments->node = optarg;
    }
}

static void take_option(struct arguments *arguments, int option, char *word)
{
    topoidx_options_t *options = arguments->options;
    switch (option) {
    case 'i':
        arguments->source = optarg;
        break;
    case SOCKET_AS:
        checked_value(topoidx_options_set_socket_as(options, topoidx_level_parse(optarg)),
                      "--socket-as");
        break;
    case ALLOW_ECORES:
        topoidx_options_set_allow_ecores(options, true);
        break;
    case THREADS:
        topoidx_options_set_threads_per_core(options, parse_count(optarg, "--threads-per-core"));
        break;
    case ALLOWED:
        if (is_all(optarg))
            arguments->allow_all = true;
        else
            set_allowed(options, optarg);
        break;
    case PARTIAL:
        topoidx_options_set_partial(options, true);
        break;
    case JSON:
        arguments->json = true;
        break;
    case 'h':
        print_help();
        leave(EXIT_SUCCESS);
    case 'V':
        printf("topoidx %d.%d.%d\n", topoidx_version() >> 16, topoidx_version() >> 8 & 0xff,
               topoidx_version() & 0xff);
        leave(EXIT_SUCCESS);
    case ':':
        die_of_usage("%s needs a value", word);
    case '?':
        if (optopt && optopt < SOCKET_AS && strncmp(word, "--", 2) != 0)
            die_of_usage("no option -%c", optopt);
        die_of_usage("no option %s", word);
    default:
        arguments->operands[arguments->operand_count++] = word;
    }
}

static const struct command *find_command(const char *name)
{
    for (size_t i = 0; i < countof(commands); i++)
        if (!strcasecmp(name, commands[i].name))
            return &commands[i];
    die_of_usage("no command \"%s\"", name);
}

static void check_call(const struct arguments *arguments)
{
    const struct command *command = arguments->command;
    for (const struct option *option = long_options; option->name; option++) {
        unsigned bit = option->val & COMMAND_OPTION ? (unsigned)option->val & ~COMMAND_OPTION : 0;
        if (bit & arguments->given & ~command->takes)
            die_of_usage("%s does not take --%s", command->name, option->name);
        if (bit & command->needs & ~arguments->given)
            die_of_usage("%s needs --%s", command->name, option->name);
    }
    if (arguments->operand_count < command->fewest_operands)
        die_of_usage("%s needs a FILE", command->name);
    if (arguments->operand_count > command->most_operands)
        die_of_usage("%s does not expect \"%s\"", command->name,
                     arguments->operands[command->most_operands]);
}

void parse_arguments(int argc, char **argv, struct arguments *arguments)
{
    *arguments = (struct arguments){
        .command = &commands[0],
        .operands = must_have(calloc((size_t)argc + 1, sizeof *argv)),
        .options = must_have(topoidx_options_new()),
        .from = TOPOIDX_PHYSICAL,
    };
    for (int option;
         (option = getopt_long(argc, argv, short_options, long_options, nullptr)) != -1;) {
        if (option & COMMAND_OPTION)
            take_command_option(arguments, (unsigned)option & ~COMMAND_OPTION);
        else
            take_option(arguments, option, argv[optind - 1]);
    }
    while (optind < argc)
        arguments->operands[arguments->operand_count++] = argv[optind++];
    if (arguments->operand_count) {
        arguments->command = find_command(arguments->operands[0]);
        memmove(arguments->operands, arguments->operands + 1,
                (size_t)arguments->operand_count-- * sizeof *argv);
    }
    check_call(arguments);
}

void free_arguments(struct arguments *arguments)
{
    free(arguments->operands);
    topoidx_options_free(arguments->options);
}
