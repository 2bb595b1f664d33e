#include "arguments.h"

#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "command.h"
#include "help.h"
#include "io/lookalikes.h"
#include "io/messages.h"
#include "io/sets.h"
#include "options.h"

/* getopt returns this plus its index for a long option. */
static constexpr int LONG_OPTION = 256;

/* The digits make "-1" an operand, so that it is refused as a set and not as an option. */
static const char digit_options[] = "-:0::1::2::3::4::5::6::7::8::9::";

static void describe_options(struct option *long_options, char *short_options)
{
    short_options = stpcpy(short_options, digit_options);
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        const struct known_option *option = &known_options[i];
        long_options[i] = (struct option){.name = option->name,
                                          .has_arg = option->value ? required_argument : 0,
                                          .val = LONG_OPTION + (int)i};
        if (option->letter)
            short_options =
                stpcpy(short_options, (char[]){option->letter, option->value ? ':' : 0, 0});
    }
}

static const struct known_option *option_of(int code)
{
    for (size_t i = 0; i < OPTION_COUNT; i++)
        if (code == LONG_OPTION + (int)i || (code && code == known_options[i].letter))
            return &known_options[i];
    return nullptr;
}

static void take_word(struct arguments *arguments, int code, char *word)
{
    if (code == ':')
        die_of_usage("%s needs a value", word);
    if (code == '?' && optopt >= LONG_OPTION)
        die_of_usage("--%s takes no value", option_of(optopt)->name);
    if (code == '?' && optopt)
        die_of_usage("no option -%c", optopt);
    if (code == '?')
        die_of_usage("no option %s", word);
    const struct known_option *option = option_of(code);
    if (!option) {
        arguments->operands[arguments->operand_count++] = word;
        return;
    }
    void *field = (char *)arguments + option->field;
    arguments->given |= option->bit;
    if (option->value)
        *(const char **)field = optarg;
    else
        *(bool *)field = true;
}

static void read_words(int argc, char **argv, struct arguments *arguments)
{
    struct option long_options[OPTION_COUNT + 1] = {};
    char short_options[sizeof digit_options + 2 * OPTION_COUNT];
    describe_options(long_options, short_options);
    for (int code; (code = getopt_long(argc, argv, short_options, long_options, nullptr)) != -1;)
        take_word(arguments, code, argv[optind - 1]);
    while (optind < argc)
        arguments->operands[arguments->operand_count++] = argv[optind++];
}

static void check_call(const struct arguments *arguments)
{
    const struct command *command = arguments->command;
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        const struct known_option *option = &known_options[i];
        if (option->bit & arguments->given & ~command->takes)
            die_of_usage("%s does not take --%s", command->name, option->name);
        if (option->bit & command->needs & ~arguments->given)
            die_of_usage("%s needs --%s", command->name, option->name);
    }
    if (arguments->operand_count < command->fewest_operands)
        die_of_usage("%s needs %s%s", command->name, strcmp(command->usage, "FILE") ? "" : "a ",
                     command->usage);
    if (arguments->operand_count <= command->most_operands)
        return;
    /* A pasted line without quotes comes as many operands. */
    const char *advice = command->takes & TAKES_IN ? advice_on(arguments->operands[0]) : nullptr;
    die_of_usage("%s does not expect \"%s\"%s%s", command->name,
                 arguments->operands[command->most_operands], advice ? "; " : "", advice ?: "");
}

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
        if (!name || !strcasecmp(name, names[format]))
            return format;
    die_of_usage("no format \"%s\": use list, mask, kernel-mask or hwloc-mask", name);
}

int parse_count(const char *text, const char *what)
{
    char *end;
    errno = 0;
    long number = strtol(text, &end, 10);
    if (errno || end == text || end[strspn(end, " \t\r\n")] || number < 0 || number > INT_MAX)
        die_of_usage("%s: \"%s\" is not a whole number, or is negative or past %d", what, text,
                     INT_MAX);
    return (int)number;
}

static void restrict_to(const char *text, const char *option, topoidx_options_t *options,
                        int (*setter)(topoidx_options_t *, const topoidx_set_t *))
{
    AUTO_SET set = new_set();
    if (parse_set(set, text, nullptr) < 0)
        die("%s: %s", option, why_not_a_set(text));
    if (setter(options, set) < 0)
        die("%s: %s", option, topoidx_last_error());
}

static void parse_values(struct arguments *arguments)
{
    topoidx_options_t *options = arguments->options = must_have(topoidx_options_new());
    topoidx_options_set_allow_ecores(options, arguments->allow_ecores);
    topoidx_options_set_partial(options, arguments->partial);
    if (arguments->socket_as)
        checked_value(
            topoidx_options_set_socket_as(options, topoidx_level_parse(arguments->socket_as)),
            "--socket-as");
    if (arguments->threads_per_core)
        topoidx_options_set_threads_per_core(
            options, parse_count(arguments->threads_per_core, "--threads-per-core"));
    if (arguments->allowed && is_all(arguments->allowed))
        topoidx_options_set_allow_all(options, true);
    else if (arguments->allowed)
        restrict_to(arguments->allowed, "--allowed", options, topoidx_options_set_allowed);
    if (arguments->allowed_nodes && !is_all(arguments->allowed_nodes))
        restrict_to(arguments->allowed_nodes, "--allowed-nodes", options,
                    topoidx_options_set_allowed_nodes);

    if (arguments->from_name)
        arguments->from = checked_value(topoidx_space_parse(arguments->from_name), "--from");
    if (arguments->to_name)
        arguments->to = checked_value(topoidx_space_parse(arguments->to_name), "--to");
    if (arguments->by_name)
        arguments->by = checked_value(topoidx_level_parse(arguments->by_name), "--by");
    arguments->in = parse_format(arguments->in_name);
    arguments->out = parse_format(arguments->out_name);
}

void parse_arguments(int argc, char **argv, struct arguments *arguments)
{
    *arguments = (struct arguments){
        .operands = must_have(calloc((size_t)argc + 1, sizeof *argv)),
        .from = TOPOIDX_PHYSICAL,
    };
    read_words(argc, argv, arguments);
    const char *name = arguments->operands[0];
    arguments->command = find_command(name ? name : "show");
    if (arguments->help) {
        print_help(name ? arguments->command : nullptr);
        leave(EXIT_SUCCESS);
    }
    if (arguments->version) {
        printf("topoidx %d.%d.%d\n", topoidx_version() >> 16, topoidx_version() >> 8 & 0xff,
               topoidx_version() & 0xff);
        leave(EXIT_SUCCESS);
    }
    if (!arguments->command)
        die_of_usage("no command \"%s\"", name);
    if (name)
        memmove(arguments->operands, arguments->operands + 1,
                (size_t)arguments->operand_count-- * sizeof *argv);
    parse_values(arguments);
    check_call(arguments);
}

void free_arguments(struct arguments *arguments)
{
    free(arguments->operands);
    topoidx_options_free(arguments->options);
}
