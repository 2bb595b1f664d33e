/* Format 2: a directory of tags and sizes, then a section for each fact that is known. */
#include <string.h>

#include "snapshot/snapshot.h"

#define TAG_SIZE  4
#define CACHE_TAG "CACH"

enum need : uint8_t {
    ALWAYS,
    OPTIONAL,
    OF_DEVICES /* optional, and only there with the devices option */
};

struct row {
    char tag[TAG_SIZE + 1];
    enum need need;
    bool is_array;
    uint16_t member, count_member, item_size;
};

#define MEMBER(name) ((struct facts *)nullptr)->name

/* A member that is stored as it is, and is zero if absent. */
#define VALUE(tag, need, name)                                                                     \
    {tag, need, false, offsetof(struct facts, name), 0, sizeof MEMBER(name)}

/* A pointer, which is NULL if absent, and the uint32_t that counts its items. Rows may share one.
 */
#define ARRAY(tag, need, name, count)                                                              \
    {tag,                                                                                          \
     need,                                                                                         \
     true,                                                                                         \
     offsetof(struct facts, name),                                                                 \
     _Generic(MEMBER(count), uint32_t: offsetof(struct facts, count)),                             \
     sizeof *MEMBER(name)}

/* A released tag keeps its meaning and its items' layout for ever. New rows are never ALWAYS. */
static const struct row rows[] = {
    VALUE("OPTS", ALWAYS, settings),
    VALUE("CNTS", ALWAYS, counts),
    VALUE("DPTH", ALWAYS, levels_by_depth),
    ARRAY("ONLN", ALWAYS, online, word_count),
    ARRAY("MISS", ALWAYS, missing, missing_word_count),
    ARRAY("ALPU", ALWAYS, allowed, word_count),
    ARRAY("ALND", OPTIONAL, allowed_nodes, allowed_node_word_count),
    ARRAY("LPU ", ALWAYS, id_of_pu[TOPOIDX_PU], slot_count),
    ARRAY("LCOR", ALWAYS, id_of_pu[TOPOIDX_CORE], slot_count),
    ARRAY("LL1 ", ALWAYS, id_of_pu[TOPOIDX_L1], slot_count),
    ARRAY("LL2 ", ALWAYS, id_of_pu[TOPOIDX_L2], slot_count),
    ARRAY("LL3 ", ALWAYS, id_of_pu[TOPOIDX_L3], slot_count),
    ARRAY("LSOC", ALWAYS, id_of_pu[TOPOIDX_SOCKET], slot_count),
    ARRAY("LNOD", ALWAYS, id_of_pu[TOPOIDX_NUMA], slot_count),
    ARRAY("LDIE", ALWAYS, id_of_pu[TOPOIDX_DIE], slot_count),
    ARRAY("LBRD", ALWAYS, id_of_pu[TOPOIDX_BOARD], slot_count),
    ARRAY("WIDR", ALWAYS, wider_node, counts[TOPOIDX_NUMA]),
    ARRAY("PCOR", ALWAYS, os_index[LABEL_CORE], counts[TOPOIDX_CORE]),
    ARRAY("PSOC", ALWAYS, os_index[LABEL_SOCKET], counts[TOPOIDX_SOCKET]),
    ARRAY("PNOD", ALWAYS, os_index[LABEL_NUMA], counts[TOPOIDX_NUMA]),
    VALUE("SSTA", ALWAYS, schedule_state),
    ARRAY("SCHD", ALWAYS, schedule, schedule_count),
    ARRAY("SPRF", OPTIONAL, performance_schedule, performance_count),
    VALUE("FING", OPTIONAL, fingerprint),
    VALUE("SLRM", OPTIONAL, slurm),
    VALUE("TOLD", OPTIONAL, told),
    ARRAY("NMEM", OPTIONAL, memory, counts[TOPOIDX_NUMA]),
    ARRAY("KIND", OPTIONAL, kinds, kind_word_count),
    ARRAY("DIST", OPTIONAL, distances, distance_count),
    ARRAY("DEVS", OF_DEVICES, devices.list, devices.count),
    ARRAY("DNST", OF_DEVICES, devices.name_start, devices.name_count),
    ARRAY("DNAM", OF_DEVICES, devices.names, devices.name_bytes),
    ARRAY("DCPU", OF_DEVICES, places, place_word_count),
    ARRAY("DTRA", OF_DEVICES, devices.traits, devices.count),
    ARRAY("DGPU", OF_DEVICES, devices.of_gpu, devices.gpu_count),
};

struct entry {
    char tag[TAG_SIZE];
    uint32_t size;
};

struct directory {
    struct envelope envelope;
    uint64_t count;
    struct entry entries[];
};

static uint64_t directory_size(uint64_t count)
{
    return aligned(sizeof(struct directory) + count * sizeof(struct entry));
}

/* Where an array's items are, or NULL if it is absent. */
static const void *items_of(const struct facts *facts, const struct row *row)
{
    const void *items;
    memcpy(&items, (const char *)facts + row->member, sizeof items);
    return items;
}

static bool is_there(const struct facts *facts, const struct row *row)
{
    return !row->is_array || items_of(facts, row);
}

static uint64_t size_of(const struct facts *facts, const struct row *row)
{
    uint32_t count = 1;
    if (row->is_array)
        memcpy(&count, (const char *)facts + row->count_member, sizeof count);
    return (uint64_t)count * row->item_size;
}

static void set_fact(struct facts *facts, const struct row *row, const void *data, uint32_t size)
{
    uint32_t count = size / row->item_size;
    if (row->is_array) {
        memcpy((char *)facts + row->member, &data, sizeof data);
        memcpy((char *)facts + row->count_member, &count, sizeof count);
    } else if (size == row->item_size) {
        memcpy((char *)facts + row->member, data, size);
    }
}

struct writer {
    struct directory *directory; /* NULL to measure */
    uint64_t offset;
};

static void write_section(struct writer *writer, const char *tag, const void *data, uint64_t size)
{
    struct directory *directory = writer->directory;
    if (directory) {
        struct entry *entry = &directory->entries[directory->count++];
        memcpy(entry->tag, tag, TAG_SIZE);
        entry->size = (uint32_t)size;
        char *section = (char *)directory + writer->offset;
        if (data)
            memset(mempcpy(section, data, size), 0, aligned(size) - size);
    }
    writer->offset += aligned(size);
}

uint64_t tix_write_sections(const struct facts *facts, struct cache cache, void *block)
{
    uint64_t count = 1;
    for (const struct row *row = rows; row < rows + countof(rows); row++)
        count += is_there(facts, row);
    struct writer writer = {block, directory_size(count)};
    if (block)
        memset(block, 0, writer.offset);
    for (const struct row *row = rows; row < rows + countof(rows); row++)
        if (is_there(facts, row))
            write_section(&writer, row->tag,
                          row->is_array ? items_of(facts, row) : (const char *)facts + row->member,
                          size_of(facts, row));
    write_section(&writer, CACHE_TAG, cache.data, cache.size);
    return writer.offset;
}

/* Sections come in the rows' order, so the search starts after the last that was found. */
static size_t find_row(const char *tag, size_t from)
{
    for (size_t tried = 0, at = from; tried < countof(rows); tried++, at++) {
        at = at < countof(rows) ? at : 0;
        if (!memcmp(rows[at].tag, tag, TAG_SIZE))
            return at;
    }
    return countof(rows);
}

int tix_read_sections(const void *block, size_t size, struct facts *facts, struct cache *cache)
{
    const struct directory *directory = block;
    REQUIRE(directory->count < size && directory_size(directory->count) <= size, "directory");
    const struct entry *found[countof(rows)] = {};
    *facts = (struct facts){};
    *cache = (struct cache){};
    uint64_t offset = directory_size(directory->count);
    for (size_t i = 0, next = 0; i < directory->count; i++) {
        const struct entry *entry = &directory->entries[i];
        REQUIRE(offset + entry->size <= size, "directory");
        const char *data = (const char *)block + offset;
        offset += aligned(entry->size);
        if (!memcmp(entry->tag, CACHE_TAG, TAG_SIZE)) {
            *cache = (struct cache){data, entry->size};
            continue;
        }
        size_t row = find_row(entry->tag, next);
        if (row == countof(rows))
            continue; /* a later release's */
        REQUIRE(!found[row], rows[row].tag);
        found[row] = entry;
        set_fact(facts, &rows[row], data, entry->size);
        next = row + 1;
    }
    REQUIRE(offset == size, "directory");
    for (size_t row = 0; row < countof(rows); row++)
        REQUIRE(found[row] ? found[row]->size == size_of(facts, &rows[row])
                           : rows[row].need != ALWAYS,
                rows[row].tag);
    facts->id_of_pu[TOPOIDX_HOME_NUMA] = facts->id_of_pu[TOPOIDX_NUMA];
    facts->counts[TOPOIDX_HOME_NUMA] = facts->counts[TOPOIDX_NUMA];
    return 0;
}

void tix_forget_devices(struct facts *facts)
{
    for (const struct row *row = rows; row < rows + countof(rows); row++) {
        if (row->need == OF_DEVICES && row->is_array)
            set_fact(facts, row, nullptr, 0);
        else if (row->need == OF_DEVICES)
            memset((char *)facts + row->member, 0, row->item_size);
    }
}
