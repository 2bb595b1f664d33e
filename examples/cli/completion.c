#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "help.h"
#include "io/cleanup.h"
#include "io/messages.h"
#include "options.h"

/* Prints those of the choices, which spaces part, that start with the word. */
static void offer(const char *prefix, const char *choices, const char *word)
{
    while (choices && *choices) {
        size_t length = strcspn(choices, " ");
        if (strlen(word) <= length && !strncmp(choices, word, strlen(word)))
            printf("%s%.*s\n", prefix, (int)length, choices);
        choices += length + !!choices[length];
    }
}

static const char *levels_of(const char *space)
{
    switch (topoidx_space_parse(space)) {
    case TOPOIDX_PHYSICAL:
        return "pu core socket numa home-numa";
    case TOPOIDX_LOGICAL:
        return level_names;
    case TOPOIDX_ABSTRACT:
        return "pu core socket board";
    case TOPOIDX_VISIBLE:
        return "pu core";
    default:
        return nullptr;
    }
}

/* Bash parts words at ':' too, so only what follows one is completed. */
static void offer_values(const struct known_option *option, char *word)
{
    const char *before_colon = strsep(&word, ":");
    if (!word)
        offer("", option->choices, before_colon);
    else if (option->bit & (TAKES_FROM | TAKES_TO))
        offer("", levels_of(before_colon), word);
}

static const struct known_option *option_with_value(const char *word)
{
    for (const struct known_option *option = known_options;
         *word == '-' && word[1] && option < known_options + OPTION_COUNT; option++)
        if (word[1] == '-' ? !strcmp(word + 2, option->name)
                           : word[1] == option->letter && !word[2])
            return option->value ? option : nullptr;
    return nullptr;
}

void print_completions(const char *line)
{
    AUTO_FREE char *copy = must_have(strdup(line));
    const struct command *command = nullptr;
    const struct known_option *awaited = nullptr;
    char *rest = copy, *word;
    for (word = strsep(&rest, " \t="); rest; word = strsep(&rest, " \t=")) {
        if (!*word)
            continue;
        if (!awaited && !command)
            command = find_command(word);
        awaited = awaited ? nullptr : option_with_value(word);
    }
    if (awaited) {
        offer_values(awaited, word);
    } else if (*word == '-') {
        for (size_t i = 0; i < OPTION_COUNT; i++)
            if (is_offered(&known_options[i], options_taken(command)))
                offer("--", known_options[i].name, word + strspn(word, "-"));
    } else {
        for (const struct command *const *each = commands; !command && *each; each++)
            offer("", (*each)->name, word);
    }
}
