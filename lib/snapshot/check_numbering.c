#include <string.h>

#include "snapshot/snapshot.h"

/* Whether a list holds only online PUs, and none twice. */
static bool is_order(const struct facts *facts, const uint16_t *pus, size_t count)
{
    uint64_t left[(TOPOIDX_MAX_ID + 1) / WORD_BITS];
    memcpy(left, facts->online, facts->word_count * sizeof *left);
    for (size_t i = 0; i < count; i++) {
        if (pus[i] >= facts->slot_count || !has_bit(left, pus[i]))
            return false;
        left[pus[i] / WORD_BITS] &= ~bit_of(pus[i]);
    }
    return count > 0;
}

/* Just the online PUs have ids, each has its own, and each is in a core, a socket and a board. */
static int check_each_pu(const struct facts *facts)
{
    uint64_t taken[TOPOIDX_MAX_PUS / WORD_BITS] = {};
    size_t count = 0;
    for (size_t pu = 0; pu < facts->slot_count; pu++) {
        unsigned levels = 0;
        for (topoidx_level_t level = 0; level < LEVEL_COUNT; level++)
            levels |= (unsigned)(facts->id_of_pu[level][pu] != NO_ID) << level;
        if (!has_bit(facts->online, pu)) {
            REQUIRE(!levels, "id");
            continue;
        }
        unsigned needed = TOPOIDX_ON_PU | TOPOIDX_ON_CORE | TOPOIDX_ON_SOCKET | TOPOIDX_ON_BOARD;
        size_t id = facts->id_of_pu[TOPOIDX_PU][pu];
        REQUIRE((levels & needed) == needed && !has_bit(taken, id), "id");
        add_bit(taken, id);
        count++;
    }
    REQUIRE(count == facts->counts[TOPOIDX_PU], "PU count");
    return 0;
}

int tix_check_numbering(const struct facts *facts)
{
    TRY(check_each_pu(facts));
    REQUIRE(is_order(facts, facts->schedule, facts->schedule_count), "schedule");
    REQUIRE(!facts->performance_schedule ||
                is_order(facts, facts->performance_schedule, facts->performance_count),
            "schedule");
    return 0;
}
