#include <string.h>

#include "base/ascii.h"
#include "snapshot/snapshot.h"

#define MOST_WORDS words_for(TOPOIDX_MAX_ID)

static int check_pus(const struct facts *facts)
{
    size_t words = facts->word_count;
    REQUIRE(words && words <= MOST_WORDS && facts->slot_count == words * WORD_BITS, "word count");
    REQUIRE(facts->missing_word_count <= MOST_WORDS, "word count");
    REQUIRE(facts->allowed_node_word_count <= MOST_WORDS, "word count");
    REQUIRE(facts->online[words - 1], "online set");
    for (size_t at = 0; at < words; at++)
        REQUIRE(!(facts->allowed[at] & ~facts->online[at]), "allowed set");
    return 0;
}

static int check_levels(const struct facts *facts)
{
    for (topoidx_level_t level = 0; level < LEVEL_COUNT; level++) {
        REQUIRE(facts->counts[level] <= TOPOIDX_MAX_PUS, "object count");
        REQUIRE(all_ids_or_none(facts->id_of_pu[level], facts->slot_count, facts->counts[level]),
                "id");
    }
    REQUIRE(facts->counts[TOPOIDX_PU] && facts->counts[TOPOIDX_CORE] &&
                facts->counts[TOPOIDX_SOCKET],
            "object count");
    unsigned listed = 0;
    for (size_t i = 0; i < TREE_LEVEL_COUNT; i++) {
        REQUIRE(facts->levels_by_depth[i] < TREE_LEVEL_COUNT, "levels");
        listed |= 1U << facts->levels_by_depth[i];
    }
    REQUIRE(listed == (1U << TREE_LEVEL_COUNT) - 1, "levels");
    uint32_t bad = 0;
    for (int label = 0; label < LABEL_COUNT; label++)
        for (size_t id = 0, count = facts->counts[level_of_label(label)]; id < count; id++)
            bad |= facts->os_index[label][id] < NO_OS_INDEX;
    REQUIRE(!bad, "P#");
    return 0;
}

/* Each chain of wider nodes must end. A walk stops at a node that an earlier one has cleared. */
static int check_node_chains(const uint16_t *wider, size_t count)
{
    REQUIRE(all_ids_or_none(wider, count, count), "node");
    uint64_t ends[TOPOIDX_MAX_PUS / WORD_BITS];
    memset(ends, 0, words_for(count) * sizeof *ends);
    for (size_t first = 0; first < count; first++) {
        size_t steps = 0;
        for (size_t node = first; node != NO_ID && !has_bit(ends, node); node = wider[node])
            REQUIRE(steps++ < count, "node");
        for (size_t node = first; steps-- > 0; node = wider[node])
            add_bit(ends, node);
    }
    return 0;
}

static int check_devices(const struct devices *devices, size_t place_count)
{
    REQUIRE(devices->count <= TOPOIDX_MAX_PUS, "device count");
    for (size_t i = 0; i < devices->count; i++) {
        const struct device *device = &devices->list[i];
        REQUIRE(device->kind == TOPOIDX_GPU || device->kind == TOPOIDX_ACCELERATOR ||
                    device->kind == TOPOIDX_NIC,
                "device");
        REQUIRE(device->place < place_count, "device");
        REQUIRE((uint64_t)device->first_name + device->name_count <= devices->name_count,
                "name offset");
    }
    size_t at = 0;
    for (size_t i = 0; i < devices->name_count; i++, at++) {
        size_t start = at;
        REQUIRE(devices->name_start[i] == start, "name offset");
        while (at < devices->name_bytes && is_visible(devices->names[at]))
            at++;
        REQUIRE(at < devices->name_bytes && !devices->names[at] && at - start <= TOPOIDX_MAX_NAME,
                "name");
    }
    return 0;
}

static int check_traits(const struct devices *devices, size_t node_count)
{
    for (size_t i = 0; i < devices->count; i++) {
        const struct device_traits *traits = &devices->traits[i];
        REQUIRE(traits->home < node_count || traits->home == NO_ID, "device's node");
        REQUIRE(traits->gpu_end <= devices->gpu_count, "GPU index");
    }
    REQUIRE(devices->gpu_count <= TOPOIDX_MAX_PUS, "GPU count");
    for (size_t gpu = 0; gpu < devices->gpu_count; gpu++)
        REQUIRE(devices->of_gpu[gpu] < devices->count || devices->of_gpu[gpu] == UNKNOWN_DEVICE,
                "GPU index");
    return 0;
}

static int check_nodes_and_kinds(const struct facts *facts)
{
    size_t nodes = facts->counts[TOPOIDX_NUMA];
    REQUIRE(facts->told.memory != TOLD || facts->memory, "node memory");
    REQUIRE(!facts->distances || facts->distance_count == nodes * nodes, "distance count");
    REQUIRE(facts->kind_word_count % facts->word_count == 0, "CPU kind");
    return check_node_chains(facts->wider_node, nodes);
}

int tix_check_facts(const struct facts *facts)
{
    const struct settings *settings = &facts->settings;
    REQUIRE(settings->socket_as >= TOPOIDX_L3 && settings->socket_as <= TOPOIDX_NUMA &&
                settings->allow_ecores <= 1 && facts->schedule_state <= SCHEDULE_OF_SETTINGS,
            "options");
    TRY(check_pus(facts));
    TRY(check_levels(facts));
    TRY(check_nodes_and_kinds(facts));
    if (!facts->devices.list) {
        REQUIRE(!facts->devices.count && !facts->devices.traits && !facts->devices.of_gpu,
                "device list");
        return 0;
    }
    TRY(check_devices(&facts->devices, facts->place_word_count / facts->word_count));
    return facts->devices.traits ? check_traits(&facts->devices, facts->counts[TOPOIDX_NUMA]) : 0;
}
