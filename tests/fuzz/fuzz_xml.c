/* The rewriting of XML, alone: hwloc is trusted with what comes out. Doing it again changes
 * nothing. */
#include "../../lib/discover/xml_plain.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!size || *data != '<')
        return -1;
    char *text = text_of(data, size);
    struct xml once = {}, twice = {};
    if (tix_xml_make_plain(text, &(const char *){text}, &once) < 0)
        require_plain_message();
    else
        require(strlen(once.text) == once.size &&
                tix_xml_make_plain(once.text, &(const char *){once.text}, &twice) == 0 &&
                !strcmp(once.text, twice.text));
    free(once.text);
    free(twice.text);
    free(text);
    return 0;
}
