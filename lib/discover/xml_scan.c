#include "discover/xml_scan.h"

#include <stdlib.h>

#define LETTER (IN_NAME | IN_PLAIN_VALUE)

const unsigned char tix_xml_classes[256] = {
    [' ' ... '!'] = IN_PLAIN_VALUE, ['#' ... '%'] = IN_PLAIN_VALUE,
    ['(' ... ','] = IN_PLAIN_VALUE, ['-' ... '.'] = LETTER,
    ['/'] = IN_PLAIN_VALUE,         ['0' ... ':'] = LETTER,
    [';'] = IN_PLAIN_VALUE,         ['='] = IN_PLAIN_VALUE,
    ['?' ... '@'] = IN_PLAIN_VALUE, ['A' ... 'Z'] = LETTER,
    ['[' ... '^'] = IN_PLAIN_VALUE, ['_'] = LETTER | IN_HWLOC_NAME,
    ['`'] = IN_PLAIN_VALUE,         ['a' ... 'z'] = LETTER | IN_HWLOC_NAME,
    ['{' ... '~'] = IN_PLAIN_VALUE,
};

void tix_xml_explain(const struct scanner *scanner, const char *at, const char *cause)
{
    size_t line = 1, length = strcspn(at, "\r\n");
    for (const char *before = scanner->file; before < at; before++)
        line += *before == '\n';
    if (!strchr(at, '>'))
        tix_set_error("the XML is cut off: it has no </topology>");
    else
        tix_set_error("the XML is malformed: line %zu has %s, at \"%.*s\"", line, cause,
                      length < 40 ? (int)length : 40, at);
}

int tix_xml_grow(struct xml *xml, size_t size)
{
    size_t capacity = xml->size + size + xml->size / 2 + 1;
    char *larger = realloc(xml->text, capacity);
    if (!larger)
        return FAIL_NO_MEMORY();
    xml->text = larger;
    xml->capacity = capacity;
    return 0;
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
        return FAIL_XML(scanner, start, "an entity that is not one of XML's own");
    *code = strtoul(digits, nullptr, hex ? 16 : 10);
    *at = digits + length + 1;
    return 0;
}

/* Like hwloc when it writes, this keeps ASCII alone, which is the same in every encoding. */
int tix_xml_put_value(const struct scanner *scanner, struct span value)
{
    struct xml *xml = scanner->xml;
    TRY(make_room(xml, 1));
    for (const char *at = value.start; at < value.start + value.length;) {
        unsigned long code = is_blank(*at) ? ' ' : (unsigned char)*at;
        if (code == '<')
            return FAIL_XML(scanner, value.start, "a value whose quote is not closed");
        if (code == '&')
            TRY(read_entity(scanner, &at, &code));
        else
            at++;
        TRY(make_room(xml, sizeof "&quot;"));
        if (code <= '~' && (code == '\'' || tix_xml_classes[code] & IN_PLAIN_VALUE))
            xml->text[xml->size++] = (char)code;
        else
            for (size_t i = 0; i < countof(entities); i++)
                if (entities[i].code == code)
                    put_span(xml, (struct span){entities[i].entity, strlen(entities[i].entity)});
    }
    return 0;
}

static int skip_past(struct scanner *scanner, const char *closing)
{
    const char *end = strstr(scanner->at + 2, closing);
    if (!end)
        return FAIL_XML(scanner, scanner->at, "a comment or section that is never closed");
    scanner->at = end + strlen(closing);
    return 0;
}

int tix_xml_skip_aside(struct scanner *scanner)
{
    if (scanner->at[0] != '<' || (scanner->at[1] != '?' && strncmp(scanner->at, "<!--", 4) != 0))
        return 0;
    TRY(skip_past(scanner, scanner->at[1] == '?' ? "?>" : "-->"));
    return 1;
}

/* hwloc wants the exact length, which an editor does not keep right. */
int tix_xml_put_content(struct scanner *scanner)
{
    struct xml *xml = scanner->xml;
    static const char head[] = " length=\"000000000\">";
    TRY(make_room(xml, sizeof head));
    put_span(xml, SPAN(head));
    size_t start = xml->size;
    for (int skipped = 1; skipped;) {
        bool is_section = !strncmp(scanner->at, "<![CDATA[", strlen("<![CDATA["));
        const char *text = scanner->at + (is_section ? strlen("<![CDATA[") : 0);
        if (is_section)
            TRY(skip_past(scanner, "]]>"));
        else
            scanner->at = strchrnul(text, '<');
        size_t length = (size_t)(scanner->at - text) - (is_section ? strlen("]]>") : 0);
        TRY(tix_xml_put_value(scanner, (struct span){text, length}));
        TRY(skipped = tix_xml_skip_aside(scanner));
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
