#include "fuzz.h"
#include "gres/gpus.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static topoidx_t *t;
    if (!t)
        require(topoidx_open_synthetic(&t, "pack:2 numa:1 core:10 pu:2(indexes=20*2:2*10:1*2)",
                                       nullptr) == 0);
    char *text = text_of(data, size);
    struct smi_table table;
    struct gpus gpus = {};
    if (!parse_nvidia_smi(text, &table))
        require(*table.error);
    else if (!gpus_of_table(t, &table, &gpus))
        require(*gpus.error);
    else
        for (size_t i = 0; i < table.count; i++)
            require(topoidx_set_count(gpus.list[i].near) &&
                    topoidx_set_is_subset(gpus.list[i].near, gpus.list[i].cores));
    free_gpus(&gpus);
    free(text);
    return 0;
}
