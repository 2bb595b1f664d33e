#include "fuzz.h"
#include "gres/nvidia_smi.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = text_of(data, size);
    struct smi_table table = {.count = 0};
    bool read = parse_nvidia_smi(text, &table);
    require(read ? table.count > 0 : *table.error != '\0');
    for (size_t i = 0; read && i < table.count; i++) {
        const struct smi_row *row = &table.rows[i];
        require(!row->cpus || (*row->cpus && !strpbrk(row->cpus, BLANKS)));
        require(!row->nodes || (*row->nodes && !strpbrk(row->nodes, BLANKS)));
    }
    free(text);
    return 0;
}
