#include "base/bits.h"
#include "discover/xml_scan.h"

static constexpr size_t MOST_DEPTH = 128;
static constexpr size_t MOST_ATTRIBUTES = 64;

struct attribute {
    struct span name, value;
    bool is_wanted;
    bool is_plain; /* as name="value", and with no byte to rewrite */
};

struct elements {
    struct span open[MOST_DEPTH];
    size_t depth;
};

static struct span read_name(const char **at)
{
    const char *start = *at;
    *at = skip_class(start, IN_NAME);
    return (struct span){start, (size_t)(*at - start)};
}

/* Leaving these attributes and elements out saves hwloc the time that this rewriting costs. */
static bool is_of_no_use(struct span name)
{
    return spans_equal(name, SPAN("cache_size")) || spans_equal(name, SPAN("cache_linesize")) ||
           spans_equal(name, SPAN("cache_associativity")) || spans_equal(name, SPAN("gp_index")) ||
           spans_equal(name, SPAN("page_type")) || spans_equal(name, SPAN("support"));
}

/* Returns its end, or NULL. */
static const char *read_attribute(const char *start, struct attribute *attribute)
{
    const char *known = skip_class(start, IN_HWLOC_NAME), *name_end = known, *quote = known + 1;
    if (known[0] != '=' || known[1] != '"') {
        name_end = skip_class(known, IN_NAME);
        const char *equals = skip_spacing(name_end);
        quote = *equals == '=' ? skip_spacing(equals + 1) : "";
    }
    if (name_end == start || (*quote != '"' && *quote != '\''))
        return nullptr;
    const char *plain_end = skip_class(quote + 1, IN_PLAIN_VALUE);
    const char *end = *plain_end == *quote ? plain_end : strchr(plain_end, *quote);
    if (!end)
        return nullptr;
    attribute->name = (struct span){start, (size_t)(name_end - start)};
    attribute->value = (struct span){quote + 1, (size_t)(end - quote - 1)};
    /* hwloc's reader would stop at any other name, such as xml:space, and lose the rest. */
    attribute->is_wanted = name_end == known && !is_of_no_use(attribute->name);
    attribute->is_plain = end == plain_end && *quote == '"' && quote == name_end + 1;
    return end + 1;
}

/* Returns their count, and stops at ">" or "/>". hwloc needs an object's type before the rest. */
static int read_attributes(struct scanner *scanner, struct attribute *attributes)
{
    size_t count = 0;
    uint64_t seen = 0; /* a bit for each name's hash, so that few are ever compared */
    const char *at = scanner->at;
    while (at = skip_spacing(at), at[*at == '/'] != '>') {
        const char *start = at;
        if (count == MOST_ATTRIBUTES)
            return FAIL_XML(scanner, start, "too many attributes");
        if (!(at = read_attribute(start, &attributes[count])))
            return FAIL_XML(scanner, start, "an attribute that is not name=\"value\"");
        struct span name = attributes[count].name;
        uint64_t bit = bit_of(name.length + 3 * (size_t)(unsigned char)*start);
        for (size_t i = 0; seen & bit && i < count; i++)
            if (spans_equal(attributes[i].name, name))
                return FAIL_XML(scanner, start, "an attribute twice");
        seen |= bit;
        if (count++ && spans_equal(name, SPAN("type"))) {
            struct attribute type = attributes[count - 1];
            attributes[count - 1] = attributes[0];
            attributes[0] = type;
        }
    }
    scanner->at = at;
    return (int)count;
}

static int put_attribute(const struct scanner *scanner, const struct attribute *attribute)
{
    struct xml *xml = scanner->xml;
    size_t length = attribute->name.length + strlen("=\"\"") + attribute->value.length;
    TRY(make_room(xml, length + 1));
    put_span(xml, SPAN(" "));
    if (attribute->is_plain) {
        put_span(xml, (struct span){attribute->name.start, length});
        return 0;
    }
    put_span(xml, attribute->name);
    put_span(xml, SPAN("=\""));
    TRY(tix_xml_put_value(scanner, attribute->value));
    put_span(xml, SPAN("\""));
    return 0;
}

static int read_opening(struct scanner *scanner, struct elements *elements)
{
    const char *tag = scanner->at++;
    struct span name = read_name(&scanner->at);
    if (!name.length || elements->depth == MOST_DEPTH)
        return FAIL_XML(scanner, tag, name.length ? "elements nested too deeply" : "a stray \"<\"");
    struct attribute attributes[MOST_ATTRIBUTES];
    int count = read_attributes(scanner, attributes);
    TRY(count);
    bool empty = *scanner->at == '/', has_content = false;
    scanner->at += 1 + empty;
    if (empty && elements->depth && is_of_no_use(name))
        return 0;
    TRY(make_room(scanner->xml, name.length + sizeof "</>"));
    put_span(scanner->xml, (struct span){tag, name.length + 1});
    for (int i = 0; i < count; i++) {
        if (!empty && spans_equal(attributes[i].name, SPAN("length")))
            has_content = true;
        else if (elements->depth ? attributes[i].is_wanted
                                 : spans_equal(attributes[i].name, SPAN("version")))
            TRY(put_attribute(scanner, &attributes[i]));
    }
    if (!empty)
        elements->open[elements->depth++] = name;
    if (has_content)
        return tix_xml_put_content(scanner);
    TRY(make_room(scanner->xml, strlen("/>")));
    /* Through libxml2, hwloc 1.11 takes the first child for white space, and passes over it. */
    put_span(scanner->xml, empty ? SPAN("/>") : SPAN(">\n"));
    return 0;
}

static int read_closing(struct scanner *scanner, struct elements *elements)
{
    const char *tag = scanner->at, *at = tag + 2;
    struct span name = read_name(&at);
    at = skip_spacing(at);
    if (*at != '>' || !spans_equal(name, elements->open[--elements->depth]))
        return FAIL_XML(scanner, tag, "a closing tag that does not match");
    scanner->at = at + 1;
    TRY(make_room(scanner->xml, name.length + sizeof "</>"));
    put_span(scanner->xml, (struct span){tag, name.length + 2});
    put_span(scanner->xml, SPAN(">"));
    return 0;
}

int tix_xml_make_plain(const char *file, const char **at, struct xml *xml)
{
    struct scanner scanner = {.file = file, .at = *at, .xml = xml};
    struct elements elements = {};
    TRY(make_room(xml, strlen(*at) + 1024));
    TRY(read_opening(&scanner, &elements));
    while (elements.depth) {
        scanner.at = skip_spacing(scanner.at);
        if (*scanner.at != '<')
            return FAIL_XML(&scanner, scanner.at, "text between its tags");
        int skipped = tix_xml_skip_aside(&scanner);
        TRY(skipped);
        if (!skipped)
            TRY(scanner.at[1] == '/' ? read_closing(&scanner, &elements)
                                     : read_opening(&scanner, &elements));
    }
    /* Older hwloc hands a counted NUL to libxml2, which refuses it; newer drops the last byte. */
    TRY(make_room(xml, 1));
    put_span(xml, SPAN("\n"));
    xml->text[xml->size] = '\0';
    *at = scanner.at;
    return 0;
}
