#include "place/gpu_list.h"

#include <string.h>
#include <strings.h>

#include "io/messages.h"
#include "io/sets.h"

static void add_entry(struct gpu_list *gpus, int device, int index)
{
    if (gpus->count == TOPOIDX_MAX_PUS)
        die("--gpus names more than %d GPUs", TOPOIDX_MAX_PUS);
    gpus->entries[gpus->count++] = (struct gpu_entry){device, index};
}

static int must_know(int result)
{
    if (result < 0)
        die("--gpus: %s; --gpus pci takes the GPUs in PCI order", topoidx_last_error());
    return result;
}

/* Cards that are known to have no index are not for jobs. One with partitions has no one index. */
static void add_in_pci_order(const topoidx_t *t, struct gpu_list *gpus)
{
    AUTO_SET indexes = new_set();
    for (int device = 0; device < must(topoidx_device_count(t)); device++) {
        if (topoidx_device_kind(t, device) != TOPOIDX_GPU)
            continue;
        int count = topoidx_device_gpus(t, device, indexes) < 0 ? -1 : topoidx_set_count(indexes);
        if (count)
            add_entry(gpus, device, count == 1 ? topoidx_set_next(indexes, -1) : -1);
    }
}

/* A set would lose the order and the repeats, so each item is read as one. */
static void add_listed(const topoidx_t *t, const char *text, struct gpu_list *gpus)
{
    must_know(topoidx_gpu_count(t));
    if (strstr(text, ",,"))
        die("--gpus has an empty entry, which would shift the ranks after it");
    AUTO_SET item = new_set();
    AUTO_FREE char *copy = must_have(strdup(text));
    for (char *rest = copy, *word; (word = strtok_r(rest, ",", &rest));) {
        if (topoidx_set_parse(item, word, TOPOIDX_LIST) < 0)
            die("--gpus takes indexes such as 4,5,2,3, or all or pci: %s", topoidx_last_error());
        for (int index = -1; (index = topoidx_set_next(item, index)) >= 0;)
            add_entry(gpus, must(topoidx_gpu_device(t, index)), index);
    }
}

struct gpu_list read_gpu_list(const topoidx_t *t, const char *text)
{
    if (!must(topoidx_nearest_devices(t, TOPOIDX_GPU, nullptr, nullptr, nullptr, 0)))
        die("--gpus: no GPU is in this source");
    struct gpu_list gpus = {.entries = must_have(calloc(TOPOIDX_MAX_PUS, sizeof *gpus.entries))};
    char word[8] = "", more;
    bool is_word = sscanf(text, " %7s %c", word, &more) == 1;
    if (is_word && !strcasecmp(word, "pci"))
        add_in_pci_order(t, &gpus);
    else if (is_all(text))
        for (int index = 0; index < must_know(topoidx_gpu_count(t)); index++)
            add_entry(&gpus, must(topoidx_gpu_device(t, index)), index);
    else
        add_listed(t, text, &gpus);
    if (!gpus.count)
        die("--gpus \"%s\" names no GPU", text);
    return gpus;
}
