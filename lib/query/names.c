#include "query/names.h"

#include <stdio.h>
#include <string.h>

#include "base/ascii.h"

static const struct {
    const char *name, *noun;
} levels[LEVEL_COUNT] = {
    {"pu", "PU"},   {"core", "core"},     {"l1", "L1"},          {"l2", "L2"},
    {"l3", "L3"},   {"socket", "socket"}, {"numa", "NUMA node"}, {"home-numa", "home NUMA node"},
    {"die", "die"}, {"board", "board"},
};

static const struct numbering {
    int value;
    const char *name, *levels;
} numberings[] = {
    {TOPOIDX_PHYSICAL, "physical", "pu, core, socket, numa and home-numa"},
    {TOPOIDX_LOGICAL, "logical", "every level"},
    {TOPOIDX_ABSTRACT, "abstract", "pu, core, socket and board"},
    {TOPOIDX_VISIBLE, "visible", "pu and core"},
};

/* What hwloc, Open MPI, MPICH and Slurm call the levels, without '-' and '_'. */
static const struct {
    const char *name;
    topoidx_level_t level;
} other_names[] = {
    {"hwthread", TOPOIDX_PU},   {"thread", TOPOIDX_PU},      {"l1cache", TOPOIDX_L1},
    {"l1d", TOPOIDX_L1},        {"l1dcache", TOPOIDX_L1},    {"l2cache", TOPOIDX_L2},
    {"l3cache", TOPOIDX_L3},    {"package", TOPOIDX_SOCKET}, {"pack", TOPOIDX_SOCKET},
    {"numanode", TOPOIDX_NUMA},
};

static const struct numbering *numbering_of(topoidx_space_t space)
{
    for (size_t i = 0; i < countof(numberings); i++)
        if (numberings[i].value == (space & ~LEVEL_MASK))
            return &numberings[i];
    return nullptr;
}

void tix_blame_space(topoidx_space_t value)
{
    const struct numbering *numbering = numbering_of(value);
    const char *level = topoidx_level_name(value & LEVEL_MASK);
    if (numbering && level)
        tix_set_error("%s ids have no level %s: they have %s; use logical:%s", numbering->name,
                      level, numbering->levels, level);
    else
        tix_set_error("0x%x is not a space, which is a numbering and a level, as in "
                      "TOPOIDX_LOGICAL | TOPOIDX_CORE",
                      (unsigned)value);
}

const char *tix_name_object(struct object_name *name, const struct space *space, int id)
{
    const char *noun = levels[space->value & LEVEL_MASK].noun;
    const char *numbering = numbering_of(space->value)->name;
    if (id < 0)
        snprintf(name->text, sizeof name->text, "%s %s", numbering, noun);
    else if (space->value & TOPOIDX_PHYSICAL)
        snprintf(name->text, sizeof name->text, "%s P#%d", noun, id);
    else
        snprintf(name->text, sizeof name->text, "%s %s %d", numbering, noun, id);
    return name->text;
}

const char *topoidx_level_name(topoidx_level_t level)
{
    return (unsigned)level < LEVEL_COUNT ? levels[level].name : nullptr;
}

/* Compares words, whatever their letter case, '-' and '_'. */
static bool spells(const char *text, const char *name)
{
    for (;; text++, name++) {
        text += strspn(text, "-_");
        name += *name == '-';
        if (!*name)
            return !*skip_blanks(text);
        if (to_lower(*text) != *name)
            return false;
    }
}

/* -1 if there is none. */
static topoidx_level_t level_named(const char *word)
{
    static const char scheme[] = "hwloc://";
    word = skip_preamble(word);
    if (starts_with_word(word, scheme))
        word += sizeof scheme - 1;
    for (topoidx_level_t level = 0; level < LEVEL_COUNT; level++)
        if (spells(word, levels[level].name))
            return level;
    for (size_t i = 0; i < countof(other_names); i++)
        if (spells(word, other_names[i].name))
            return other_names[i].level;
    return -1;
}

int topoidx_level_parse(const char *name)
{
    if (!name)
        return FAIL_NULL("name");
    topoidx_level_t level = level_named(name);
    if (level >= 0)
        return level;
    const char *colon = strchr(name, ':');
    if (colon && (level = level_named(colon + 1)) >= 0)
        return FAIL(TOPOIDX_EFORMAT, "no level \"%.40s\": give the level alone, as %s", name,
                    levels[level].name);
    return FAIL(
        TOPOIDX_EFORMAT,
        "no level \"%.40s\": use pu, core, l1, l2, l3, socket, numa, home-numa, die or board",
        name);
}

int topoidx_space_parse(const char *name)
{
    if (!name)
        return FAIL_NULL("name");
    const char *word = skip_preamble(name);
    for (size_t i = 0; i < countof(numberings); i++) {
        if (!starts_with_word(word, numberings[i].name))
            continue;
        const char *rest = skip_blanks(word + strlen(numberings[i].name));
        if (*rest && *rest != ':')
            break;
        int level = *rest ? topoidx_level_parse(rest + 1) : TOPOIDX_PU;
        TRY(level);
        const struct space *space;
        TRY(find_space(numberings[i].value | level, &space));
        return space->value;
    }
    topoidx_level_t bare = level_named(word);
    if (bare >= 0)
        return FAIL(TOPOIDX_EFORMAT,
                    "no space \"%.40s\": a level needs a numbering before it, as in logical:%s",
                    name, levels[bare].name);
    return FAIL(TOPOIDX_EFORMAT,
                "no space \"%.40s\": use physical, logical, abstract or visible, with a level "
                "after a colon, as in abstract:core",
                name);
}
