#include "io/sets.h"

#include <string.h>
#include <strings.h>

#include "io/messages.h"

#define BLANKS " \t\r\n"

topoidx_set_t *new_set(void)
{
    return must_have(topoidx_set_new());
}

bool is_all(const char *text)
{
    text += strspn(text, BLANKS);
    return !strncasecmp(text, "all", 3) && !text[3 + strspn(text + 3, BLANKS)];
}

int parse_set(topoidx_set_t *set, const char *text, const topoidx_format_t *format)
{
    bool is_mask = !strncasecmp(text + strspn(text, BLANKS), "0x", 2);
    return topoidx_set_parse(set, text, format ? *format : is_mask ? TOPOIDX_MASK : TOPOIDX_LIST);
}

const char *text_of(const topoidx_set_t *set, topoidx_format_t format)
{
    static char text[TOPOIDX_MAX_TEXT];
    must(topoidx_set_format(set, format, text, sizeof text));
    return text;
}

const char *locality_string(const topoidx_t *t, const topoidx_set_t *pus)
{
    static char text[TOPOIDX_MAX_TEXT];
    must(topoidx_locality_string(t, pus, text, sizeof text));
    return text;
}

json_t *json_of(const topoidx_set_t *set, topoidx_format_t format)
{
    return must_have(json_string(text_of(set, format)));
}

json_t *json_of_touched(const topoidx_t *t, const topoidx_set_t *pus, topoidx_space_t to,
                        topoidx_format_t format)
{
    AUTO_SET touched = new_set();
    int result = topoidx_translate_set(t, TOPOIDX_PHYSICAL, pus, to, touched, TOPOIDX_SKIP_MISSING);
    if (result == TOPOIDX_ENOTFOUND)
        return json_null();
    must(result);
    return json_of(touched, format);
}
