#include "fuzz.h"
#include "gres/check.h"
#include "gres/growing.h"

static void check_names(const char *list)
{
    struct names names = {};
    if (hostlist_expand(list, &names) && names.count && strlen(names.list[0]) < 60)
        require(hostlist_has(list, names.list[0]));
    free_names(&names);
}

/* One GPU has a known file, and the two others have none. */
static void check_lines(const struct gres_conf *conf)
{
    static topoidx_t *t;
    static struct gpus gpus = {.vendor = VENDOR_NVIDIA, .has_indexes = true};
    if (!t) {
        require(topoidx_open_synthetic(&t, "pack:2 numa:2 core:2 pu:2", nullptr) == 0);
        for (int first = 0; first <= 8; first += 4) {
            struct gpu *gpu = add_gpu(&gpus);
            topoidx_set_add_range(gpu->pus, first, first + 3);
            find_cores(t, gpu);
        }
        strcpy(gpus.list[0].file, "/dev/nvidia0");
    }
    bool *is_used = malloc(conf->count + 1);
    memset(is_used, true, conf->count);
    struct report report = {};
    require(check_node(t, &gpus, conf, is_used, &report) == !*report.error);
    tidy_report(&report);
    for (size_t i = 0; i < report.count; i++)
        require(!report.findings[i].verdict.wrong || report.findings[i].verdict.cause);
    free_report(&report);
    free(is_used);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = text_of(data, size);
    struct conf_reader reader = {.rest = text};
    struct gres_conf conf = {};
    for (struct gres_line line; read_gres_line(&reader, &line);) {
        require(line.fault || line.include || line.name || line.auto_detect);
        if (line.node_names)
            check_names(line.node_names);
        *APPEND(conf.lines, conf.count) = line;
    }
    check_lines(&conf);
    for (size_t i = 0; i < conf.count; i++)
        free(conf.lines[i].fault);
    free(conf.lines);
    free(text);
    return 0;
}
