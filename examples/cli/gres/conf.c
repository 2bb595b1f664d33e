#include "gres/conf.h"

#include <stdcountof.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "gres/hostlist.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

struct reader {
    char *rest;
    size_t number;
};

static char *cut_comment(char *line)
{
    for (char *mark = line; (mark = strchr(mark, '#')); mark++) {
        if (mark == line || mark[-1] != '\\') {
            *mark = '\0';
            return mark + 1;
        }
    }
    return nullptr;
}

/* Joins lines that end in a backslash. Only the last one's comment outlives the joining. */
static char *read_logical_line(struct reader *reader, struct gres_line *line)
{
    *line = (struct gres_line){.number = reader->number + 1};
    char *start = reader->rest, *end = start;
    for (bool continues = true; continues && reader->rest;) {
        char *part = strsep(&reader->rest, "\n");
        reader->number++;
        line->comment = cut_comment(part);
        size_t length = strlen(part);
        while (length && strchr(BLANKS, part[length - 1]))
            length--;
        continues = length && part[length - 1] == '\\';
        length -= continues;
        end = (char *)memmove(end, part, length) + length;
    }
    *end = '\0';
    return start + strspn(start, BLANKS);
}

/* The '=' of a "Key=" at the start of some text, or NULL. */
static char *find_equals(char *at)
{
    size_t length = strspn(at, LETTERS);
    char *after = at + length + strspn(at + length, BLANKS);
    return length && *after == '=' ? after : nullptr;
}

static bool keep_value(struct gres_conf *conf, struct gres_line *line, const char *key,
                       const char *value)
{
    static const char *const ignored[] = {"Count", "Flags", "Link", "Links", "Type"};
    const char **field = nullptr;
    if (strchr(value, '='))
        return REFUSE(conf, "line %zu: %.40s=%.80s runs into the next key; part them with a space",
                      line->number, key, value);
    if (!strcasecmp(key, "NodeName"))
        field = &line->node_names;
    else if (!strcasecmp(key, "AutoDetect"))
        field = &line->auto_detect;
    else if (!strcasecmp(key, "Name"))
        field = &line->name;
    else if (!strcasecmp(key, "File") || !strcasecmp(key, "Files") ||
             !strcasecmp(key, "MultipleFiles"))
        field = &line->files;
    else if (!strcasecmp(key, "Cores") || !strcasecmp(key, "CPUs"))
        field = &line->cores;
    for (size_t i = 0; !field && i < countof(ignored); i++)
        if (!strcasecmp(key, ignored[i]))
            return true;
    if (!field)
        return REFUSE(conf, "line %zu: %.40s= is not a key of gres.conf", line->number, key);
    if (*field)
        return REFUSE(conf, "line %zu: %s= is given twice", line->number, key);
    if ((field == &line->node_names || field == &line->files) && !hostlist_is_valid(value))
        return REFUSE(conf, "line %zu: %s=%.80s has a malformed range in brackets", line->number,
                      key, value);
    *field = value;
    return true;
}

static bool read_pairs(struct gres_conf *conf, struct gres_line *line, char *at)
{
    while (*at) {
        char *key = at, *value = find_equals(at);
        if (!value)
            return REFUSE(conf, "line %zu: \"%.*s\" is not Key=Value; a value may hold no spaces",
                          line->number, (int)strnlen(at, 40), at);
        key[strspn(key, LETTERS)] = '\0';
        value += 1 + strspn(value + 1, BLANKS);
        bool quoted = *value == '"';
        value += quoted;
        at = value + strcspn(value, quoted ? "\"" : BLANKS);
        if (quoted && !*at)
            return REFUSE(conf, "line %zu: a quotation mark is never closed", line->number);
        if (*at)
            *at++ = '\0';
        at += strspn(at, BLANKS);
        if (!keep_value(conf, line, key, value))
            return false;
    }
    if (line->cores && !line->name)
        return REFUSE(conf,
                      "line %zu: Cores= without Name=; is a backslash missing on the line above?",
                      line->number);
    line->is_gpu = line->name && !strcasecmp(line->name, "gpu");
    return true;
}

static bool add_line(struct gres_conf *conf, const struct gres_line *line)
{
    bool is_full = !(conf->count & (conf->count - 1));
    struct gres_line *lines =
        is_full ? reallocarray(conf->lines, 2 * conf->count + 1, sizeof *line) : conf->lines;
    if (!lines)
        return REFUSE(conf, "out of memory");
    conf->lines = lines;
    conf->lines[conf->count++] = *line;
    return true;
}

/* As in "$ cat gres.conf" and "[root@n1 ~]#". */
static bool is_prompt(const char *content)
{
    return strchr("$%", *content) || memchr(content, '@', strcspn(content, "=" BLANKS));
}

static bool is_title(char *content)
{
    static const char *const keys[] = {"Name=", "File=", "Cores=", "CPUs="};
    for (size_t i = 0; i < countof(keys); i++)
        if (strcasestr(content, keys[i]))
            return false;
    return !find_equals(content);
}

bool parse_gres_conf(char *text, struct gres_conf *conf)
{
    *conf = (struct gres_conf){0};
    bool begun = false;
    for (struct reader reader = {.rest = text}; reader.rest;) {
        struct gres_line line;
        char *content = read_logical_line(&reader, &line);
        if (!strncasecmp(content, "include ", strlen("include "))) {
            conf->has_include = true;
            continue;
        }
        if (!*content || is_prompt(content) || (!begun && is_title(content)))
            continue;
        begun = true;
        if (!read_pairs(conf, &line, content) ||
            ((line.name || line.auto_detect) && !add_line(conf, &line)))
            return false;
    }
    return begun || conf->has_include ||
           REFUSE(conf, "it has no gres.conf lines, such as Name=gpu File=/dev/nvidia0");
}
