#include "fuzz.h"
#include "gres/conf.h"
#include "gres/hostlist.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = text_of(data, size);
    struct gres_conf conf;
    require(parse_gres_conf(text, &conf) == !*conf.error);
    for (size_t i = 0; i < conf.count; i++) {
        const struct gres_line *line = &conf.lines[i];
        require(line->name || (line->auto_detect && !line->cores));
        require(!line->cores || strlen(line->cores) <= size);
        if (line->node_names && line->name)
            hostlist_has(line->node_names, line->name);
        if (line->files && *line->files && strlen(line->files) < 60 && !strpbrk(line->files, "[,"))
            require(hostlist_has(line->files, line->files));
    }
    free(conf.lines);
    free(text);
    return 0;
}
