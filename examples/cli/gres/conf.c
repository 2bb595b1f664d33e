#include "gres/conf.h"

#include <stdcountof.h>
#include <stddef.h>
#include <string.h>
#include <strings.h>
#include <topoidx.h>

#include "gres/hostlist.h"
#include "io/messages.h"

#define DIES ", on which slurmd dies"

/* A line's first fault is the one to name. */
#define FAULT(line, ...) ((line)->fault = (line)->fault ? (line)->fault : printable(__VA_ARGS__))

static const struct key {
    const char *name;
    size_t field;
} keys[] = {
    {"NodeName", offsetof(struct gres_line, node_names)},
    {"AutoDetect", offsetof(struct gres_line, auto_detect)},
    {"Name", offsetof(struct gres_line, name)},
    {"File", offsetof(struct gres_line, files)},
    {"Files", offsetof(struct gres_line, files)},
    {"MultipleFiles", offsetof(struct gres_line, files)},
    {"Cores", offsetof(struct gres_line, cores)},
    {"CPUs", offsetof(struct gres_line, cores)},
    {"Type", offsetof(struct gres_line, type)},
    {"Count", offsetof(struct gres_line, count)},
    {"Flags", offsetof(struct gres_line, flags)},
    {"Link", offsetof(struct gres_line, links)},
    {"Links", offsetof(struct gres_line, links)},
};

static char *cut_line(struct conf_reader *reader, struct gres_line *line)
{
    char *start = reader->rest, *end = start + strcspn(start, "\r\n");
    char *next = end + strspn(end, "\r");
    if (*end == '\r' && *next && *next != '\n')
        FAULT(line, "it ends in a CR alone, which to slurmd ends no line");
    reader->rest = *next ? next + (*next == '\n') : nullptr;
    reader->number++;
    *end = '\0';
    for (char *mark = start; (mark = strchr(mark, '#')); mark++) {
        if (mark == start || mark[-1] != '\\') {
            *mark = '\0';
            break;
        }
    }
    return start;
}

static size_t count_visible(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += !strchr(BLANKS, *text);
    return count;
}

/* slurmd cleans nothing, so what pasting added is a fault. The rest can still be judged. */
static char *clean(char *text, struct gres_line *line)
{
    const char *addition = strstr(text, "\ufeff") ? "a byte-order mark" DIES
                           : strstr(text, "\u00a0")
                               ? "a no-break space, which to slurmd is no space"
                               : "quoting, a fence or a code from pasting" DIES;
    size_t visible = count_visible(text);
    char *cleaned = topoidx_clean_line(text);
    if (count_visible(cleaned) == visible)
        return text;
    FAULT(line, "it has %s", addition);
    return cleaned > text && cleaned[-1] == ' ' ? cleaned - 1 : cleaned;
}

/* Joins lines that end in a backslash. */
static char *read_logical_line(struct conf_reader *reader, struct gres_line *line)
{
    *line = (struct gres_line){.number = reader->number + 1};
    char *start = reader->rest, *end = start;
    for (bool continues = true; continues && reader->rest;) {
        char *part = clean(cut_line(reader, line), line);
        size_t length = strlen(part);
        while (length && strchr(BLANKS, part[length - 1]))
            length--;
        continues = length && part[length - 1] == '\\';
        length -= continues;
        end = (char *)memmove(end, part, length) + length;
    }
    *end = '\0';
    return start;
}

static void keep_value(struct gres_line *line, const char *name, const char *value, bool is_first)
{
    const struct key *key = keys;
    while (key < keys + countof(keys) && strcasecmp(key->name, name) != 0)
        key++;
    if (key == keys + countof(keys)) {
        FAULT(line, "%.40s= is not a key of gres.conf" DIES, name);
        return;
    }
    const char **field = (const char **)((char *)line + key->field);
    bool can_start =
        field == &line->node_names || field == &line->auto_detect || field == &line->name;
    if (is_first && !can_start)
        FAULT(line, "it starts with %s=" DIES "; put Name= first, or a backslash on the line above",
              key->name);
    if (!is_first && field == &line->node_names)
        FAULT(line, "NodeName= is not its first key" DIES);
    if (!is_first && !line->node_names && (line->auto_detect || field == &line->auto_detect))
        FAULT(line, "AutoDetect= needs a line of its own, or NodeName= before it");
    if (*field && strcmp(*field, value) != 0)
        FAULT(line, "%s= is given twice", key->name);
    if (strchr(value, '='))
        FAULT(line, "%s=%.80s runs into the next key; part them with a space", key->name, value);
    if ((field == &line->node_names || field == &line->files) && !hostlist_is_valid(value)) {
        FAULT(line, "%s=%.80s has a malformed range in brackets", key->name, value);
        return;
    }
    line->files_are_one |= !strcmp(key->name, "MultipleFiles");
    *field = value;
}

static void read_pairs(struct gres_line *line, char *at)
{
    for (bool is_first = true; *(at += strspn(at, BLANKS)); is_first = false) {
        char *key = at, *key_end = key + strspn(key, LETTERS);
        char *value = key_end + strspn(key_end, BLANKS);
        value += *value && strchr("+-*/", *value); /* Slurm's parser takes "+=" for any key */
        if (key == key_end || *value != '=') {
            FAULT(line, "\"%.40s\" is not Key=Value" DIES "; %s", key,
                  is_first ? "a title or a prompt needs a # before it"
                           : "a value may hold no spaces");
            return;
        }
        *key_end = '\0';
        value += 1 + strspn(value + 1, BLANKS);
        bool quoted = *value == '"';
        value += quoted;
        at = value + strcspn(value, quoted ? "\"" : BLANKS);
        if (quoted ? !*at : at == value) {
            FAULT(line, "%.40s= has %s", key, quoted ? "an open quotation mark" : "no value" DIES);
            return;
        }
        if (*at)
            *at++ = '\0';
        keep_value(line, key, value, is_first);
    }
    if (!line->name && (!line->auto_detect || line->files || line->cores))
        FAULT(line, "it has no Name=, so slurmd passes over it");
}

static bool read_include(struct gres_line *line, char *text)
{
    char *word = text + strspn(text, BLANKS);
    constexpr size_t LENGTH = sizeof "Include" - 1;
    if (strncasecmp(word, "Include", LENGTH) != 0 || !word[LENGTH] || !strchr(BLANKS, word[LENGTH]))
        return false;
    char *path = word + LENGTH + strspn(word + LENGTH, BLANKS), *end = path + strcspn(path, BLANKS);
    if (word > text || *end)
        FAULT(line, "it has %s" DIES,
              *end ? "more than one word after Include" : "a blank before Include");
    *end = '\0';
    line->include = path;
    return true;
}

bool read_gres_line(struct conf_reader *reader, struct gres_line *line)
{
    while (reader->rest) {
        char *text = read_logical_line(reader, line);
        bool is_empty = !text[strspn(text, BLANKS)];
        if (!is_empty && !read_include(line, text))
            read_pairs(line, text);
        line->is_gpu = line->name && !strcasecmp(line->name, "gpu");
        if (!is_empty || line->fault)
            return true;
    }
    return false;
}
