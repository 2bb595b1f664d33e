#include "discover/xml_plain.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/ascii.h"
#include "base/error.h"

static constexpr size_t MOST_DEPTH = 128;
static constexpr size_t MOST_ATTRIBUTES = 64;
static constexpr size_t MOST_GROWTH = sizeof "&quot;"; /* of one byte */

struct span {
    const char *start;
    size_t length;
};

struct attribute {
    struct span name, value;
};

struct scanner {
    const char *file, *at;
    struct xml *xml;
    struct span open[MOST_DEPTH];
    size_t depth;
};

static int refuse(const struct scanner *scanner, const char *at, const char *cause)
{
    if (!*at || !strchr(at, '>'))
        return FAIL(TOPOIDX_EFORMAT, "the XML is cut off: it has no </topology>");
    size_t line = 1, length = strcspn(at, "\r\n");
    for (const char *before = scanner->file; before < at; before++)
        line += *before == '\n';
    return FAIL(TOPOIDX_EFORMAT, "the XML is malformed: line %zu has %s, at \"%.*s\"", line, cause,
                length < 40 ? (int)length : 40, at);
}

static bool equal(struct span a, struct span b)
{
    return a.length == b.length && !memcmp(a.start, b.start, a.length);
}

#define SPAN(literal) ((struct span){literal, sizeof(literal) - 1})

static int make_room(struct xml *xml, size_t size)
{
    if (xml->size + size < xml->capacity)
        return 0;
    size_t capacity = 2 * (xml->size + size) + 1;
    char *larger = realloc(xml->text, capacity);
    if (!larger)
        return FAIL_NO_MEMORY();
    xml->text = larger;
    xml->capacity = capacity;
    return 0;
}

static void put(struct xml *xml, struct span span)
{
    memcpy(xml->text + xml->size, span.start, span.length);
    xml->size += span.length;
}

/* Web pages and mail turn indentation into no-break spaces. */
static const char *skip_spacing(const char *at)
{
    while (at = skip_blanks(at), at[0] == '\xc2' && at[1] == '\xa0')
        at += 2;
    return at;
}

static struct span read_name(const char **at)
{
    const char *start = *at, *end = start;
    while (is_letter(*end) || *end == '_' || is_digit(*end) || *end == '-' || *end == ':' ||
           *end == '.')
        end++;
    *at = end;
    return (struct span){start, (size_t)(end - start)};
}

static const struct {
    unsigned long code;
    const char *entity;
} entities[] = {{'"', "&quot;"}, {'<', "&lt;"},   {'>', "&gt;"},   {'&', "&amp;"},
                {'\t', "&#9;"},  {'\n', "&#10;"}, {'\r', "&#13;"}, {'\'', "&apos;"}};

static int read_entity(const struct scanner *scanner, const char **at, unsigned long *code)
{
    const char *start = *at;
    for (size_t i = 0; i < countof(entities); i++)
        if (!strncmp(start, entities[i].entity, strlen(entities[i].entity))) {
            *code = entities[i].code;
            *at += strlen(entities[i].entity);
            return 0;
        }
    bool numeric = start[1] == '#', hex = numeric && start[2] == 'x';
    const char *digits = start + 1 + numeric + hex;
    size_t length = strspn(digits, hex ? HEX_DIGITS : DIGITS);
    if (!numeric || !length || digits[length] != ';')
        return refuse(scanner, start, "an entity that is not one of XML's own");
    *code = strtoul(digits, nullptr, hex ? 16 : 10);
    *at = digits + length + 1;
    return 0;
}

static bool is_plain(char c)
{
    return c >= ' ' && c <= '~' && c != '"' && c != '&' && c != '<' && c != '>';
}

/* Like hwloc when it writes, this keeps ASCII alone, which is the same in every encoding. */
static int put_value(struct scanner *scanner, struct span value)
{
    struct xml *xml = scanner->xml;
    unsigned char odd = 0;
    for (size_t i = 0; i < value.length; i++)
        odd |= !is_plain(value.start[i]);
    if (!odd) {
        put(xml, value);
        return 0;
    }
    for (const char *at = value.start; at < value.start + value.length;) {
        unsigned long code = is_blank(*at) ? ' ' : (unsigned char)*at;
        if (code == '<')
            return refuse(scanner, value.start, "a value whose quote is not closed");
        if (code == '&')
            TRY(read_entity(scanner, &at, &code));
        else
            at++;
        if (code <= '~' && is_plain((char)code))
            xml->text[xml->size++] = (char)code;
        else
            for (size_t i = 0; i < countof(entities); i++)
                if (entities[i].code == code)
                    put(xml, (struct span){entities[i].entity, strlen(entities[i].entity)});
    }
    return 0;
}

static int put_attribute(struct scanner *scanner, const struct attribute *attribute)
{
    /* hwloc's reader would stop at any other name, such as xml:space, and lose the rest. */
    for (size_t i = 0; i < attribute->name.length; i++)
        if (attribute->name.start[i] < '_')
            return 0;
    struct xml *xml = scanner->xml;
    TRY(make_room(xml, attribute->name.length + MOST_GROWTH * (attribute->value.length + 2)));
    put(xml, SPAN(" "));
    put(xml, attribute->name);
    put(xml, SPAN("=\""));
    TRY(put_value(scanner, attribute->value));
    put(xml, SPAN("\""));
    return 0;
}

/* Returns their count, and stops at the ">" or "/>". hwloc needs an object's type before the rest.
 */
static int read_attributes(struct scanner *scanner, struct attribute *attributes)
{
    size_t count = 0;
    const char *at = scanner->at;
    while (at = skip_spacing(at), at[*at == '/'] != '>') {
        struct span name = read_name(&at);
        at = skip_spacing(at);
        const char *quote = *at == '=' ? skip_spacing(at + 1) : "";
        at = *quote == '"' || *quote == '\'' ? strchr(quote + 1, *quote) : nullptr;
        if (!name.length || !at)
            return refuse(scanner, name.start, "an attribute that is not name=\"value\"");
        if (count == MOST_ATTRIBUTES)
            return refuse(scanner, name.start, "too many attributes");
        for (size_t i = 0; i < count; i++)
            if (equal(attributes[i].name, name))
                return refuse(scanner, name.start, "an attribute twice");
        size_t place = count && equal(name, SPAN("type")) ? 0 : count;
        if (place < count++)
            attributes[count - 1] = attributes[0];
        attributes[place] = (struct attribute){name, {quote + 1, (size_t)(at++ - quote - 1)}};
    }
    scanner->at = at;
    return (int)count;
}

static int skip_past(struct scanner *scanner, const char *closing)
{
    const char *end = strstr(scanner->at + 2, closing);
    if (!end)
        return refuse(scanner, scanner->at, "a comment or section that is never closed");
    scanner->at = end + strlen(closing);
    return 0;
}

/* Passes over comments and processing instructions, and returns 1 if there was one. */
static int skip_aside(struct scanner *scanner)
{
    if (scanner->at[0] != '<' || (scanner->at[1] != '?' && strncmp(scanner->at, "<!--", 4) != 0))
        return 0;
    TRY(skip_past(scanner, scanner->at[1] == '?' ? "?>" : "-->"));
    return 1;
}

/* The text of an element. hwloc wants its length beside it, which an editor does not keep right. */
static int put_content(struct scanner *scanner)
{
    struct xml *xml = scanner->xml;
    static const char head[] = " length=\"000000000\">";
    TRY(make_room(xml, sizeof head));
    put(xml, SPAN(head));
    size_t start = xml->size;
    for (int skipped = 1; skipped;) {
        bool is_section = !strncmp(scanner->at, "<![CDATA[", strlen("<![CDATA["));
        const char *text = scanner->at + (is_section ? strlen("<![CDATA[") : 0);
        if (is_section)
            TRY(skip_past(scanner, "]]>"));
        else
            scanner->at = strchrnul(text, '<');
        size_t length = (size_t)(scanner->at - text) - (is_section ? strlen("]]>") : 0);
        TRY(make_room(xml, MOST_GROWTH * length));
        TRY(put_value(scanner, (struct span){text, length}));
        TRY(skipped = skip_aside(scanner));
        skipped |= is_section || !strncmp(scanner->at, "<![CDATA[", strlen("<![CDATA["));
    }
    /* It also takes one space after each number, and no more. */
    char *text = xml->text + start;
    size_t length = 0;
    for (size_t i = 0; i < xml->size - start; i++)
        if (text[i] != ' ' || (length && text[length - 1] != ' '))
            text[length++] = text[i];
    xml->size = start + length;
    for (char *digit = text - strlen("0\">"); length; length /= 10)
        *digit-- = (char)('0' + length % 10);
    return 0;
}

static int read_opening(struct scanner *scanner)
{
    const char *tag = scanner->at++;
    struct span name = read_name(&scanner->at);
    if (!name.length || scanner->depth == MOST_DEPTH)
        return refuse(scanner, tag, name.length ? "elements nested too deeply" : "a stray \"<\"");
    struct attribute attributes[MOST_ATTRIBUTES];
    int count = read_attributes(scanner, attributes);
    TRY(count);
    bool empty = *scanner->at == '/', has_content = false;
    scanner->at += 1 + empty;
    TRY(make_room(scanner->xml, name.length + sizeof "</>"));
    put(scanner->xml, (struct span){tag, name.length + 1});
    for (int i = 0; i < count; i++) {
        if (!empty && equal(attributes[i].name, SPAN("length")))
            has_content = true;
        else if (scanner->depth || equal(attributes[i].name, SPAN("version")))
            TRY(put_attribute(scanner, &attributes[i]));
    }
    if (!empty)
        scanner->open[scanner->depth++] = name;
    if (has_content)
        return put_content(scanner);
    put(scanner->xml, empty ? SPAN("/>") : SPAN(">"));
    return 0;
}

static int read_closing(struct scanner *scanner)
{
    const char *tag = scanner->at, *at = tag + 2;
    struct span name = read_name(&at);
    at = skip_spacing(at);
    if (*at != '>' || !equal(name, scanner->open[--scanner->depth]))
        return refuse(scanner, tag, "a closing tag that does not match");
    scanner->at = at + 1;
    TRY(make_room(scanner->xml, name.length + sizeof "</>"));
    put(scanner->xml, (struct span){tag, name.length + 2});
    put(scanner->xml, SPAN(">"));
    return 0;
}

int tix_xml_make_plain(const char *file, const char **at, struct xml *xml)
{
    struct scanner scanner = {.file = file, .at = *at, .xml = xml};
    TRY(make_room(xml, strlen(*at) / 2 + 1024));
    TRY(read_opening(&scanner));
    while (scanner.depth) {
        scanner.at = skip_spacing(scanner.at);
        if (*scanner.at != '<')
            return refuse(&scanner, scanner.at, "text between its tags");
        int skipped = skip_aside(&scanner);
        TRY(skipped);
        if (!skipped)
            TRY(scanner.at[1] == '/' ? read_closing(&scanner) : read_opening(&scanner));
    }
    /* Older hwloc hands a counted NUL to libxml2, which refuses it; newer drops the last byte. */
    TRY(make_room(xml, 1));
    put(xml, SPAN("\n"));
    xml->text[xml->size] = '\0';
    *at = scanner.at;
    return 0;
}
