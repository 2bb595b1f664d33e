#include "index/even_domains.h"

/* The length of the runs of PUs with the same ids at two levels, or 0 if they are not all equal. */
static size_t even_run(const struct facts *facts, const uint16_t *pus, topoidx_level_t outer,
                       topoidx_level_t inner)
{
    size_t count = facts->counts[TOPOIDX_PU], length = 0, start = 0;
    uint32_t last = 0;
    for (size_t at = 0; at < count; at++) {
        uint32_t key =
            (uint32_t)facts->id_of_pu[outer][pus[at]] << 16 | facts->id_of_pu[inner][pus[at]];
        if (at && key != last) {
            /* Ids that fall may come again, and their object would then be in two runs. */
            if (key < last || (length && at - start != length))
                return 0;
            length = at - start;
            start = at;
        }
        last = key;
    }
    return !length || count - start == length ? count - start : 0;
}

uint16_t tix_count_even_domains(const struct facts *facts, const uint16_t *pu_of_logical)
{
    size_t core = even_run(facts, pu_of_logical, TOPOIDX_CORE, TOPOIDX_CORE),
           socket = even_run(facts, pu_of_logical, TOPOIDX_SOCKET, TOPOIDX_SOCKET),
           domain = even_run(facts, pu_of_logical, TOPOIDX_SOCKET, TOPOIDX_HOME_NUMA);
    bool is_even = core && socket && domain && domain % core == 0;
    return is_even ? (uint16_t)(facts->counts[TOPOIDX_PU] / domain) : 0;
}
