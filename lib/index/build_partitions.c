/* From columns to partitions: for each object, the PUs that it holds. */
#include <string.h>

#include "index/build.h"

struct spans {
    uint32_t *start, *next;
    uint16_t *word;
    uint64_t *bits;
};

/* A PU is in the object that its column names and, where there is a `wider`, in those after it. */
static size_t next_holder(const uint16_t *wider, size_t id)
{
    return wider ? wider[id] : NO_ID;
}

/* Finds each object's first PU and counts its words into start[id + 1]. Returns the shape. */
static enum shape survey(const struct machine *machine, const struct column *column,
                         const uint16_t *wider, uint16_t *first_pu, const struct spans *spans,
                         bool *all_have_pus)
{
    uint32_t *word_end = spans->next;
    size_t members = 0, filled = 0;
    for (size_t pu = 0; pu < machine->facts->slot_count; pu++) {
        for (size_t id = column->id_of_pu[pu]; id != NO_ID; id = next_holder(wider, id)) {
            members++;
            if (!word_end[id]) {
                first_pu[id] = (uint16_t)pu;
                filled++;
            }
            spans->start[id + 1] += word_end[id] <= pu / WORD_BITS;
            word_end[id] = (uint32_t)(pu / WORD_BITS + 1);
        }
    }
    *all_have_pus = filled == column->count;
    if (*all_have_pus && members == filled)
        return SHAPE_SINGLE;
    return column->count <= MOST_DENSE_OBJECTS ? SHAPE_DENSE : SHAPE_SPARSE;
}

static void fill_spans(const struct machine *machine, const struct column *column,
                       const uint16_t *wider, bool dense, const struct spans *spans)
{
    memcpy(spans->next, spans->start, column->count * sizeof *spans->next);
    for (size_t id = 0; dense && id < column->count; id++)
        for (size_t word = 0; word < machine->facts->word_count; word++)
            spans->word[spans->start[id] + word] = (uint16_t)word;
    for (size_t pu = 0; pu < machine->facts->slot_count; pu++) {
        uint16_t word = (uint16_t)(pu / WORD_BITS);
        for (size_t id = column->id_of_pu[pu]; id != NO_ID; id = next_holder(wider, id)) {
            uint32_t *next = &spans->next[id];
            if (!dense && (*next == spans->start[id] || spans->word[*next - 1] != word))
                spans->word[(*next)++] = word;
            spans->bits[dense ? spans->start[id] + word : *next - 1] |= bit_of(pu);
        }
    }
}

/* Sets nests_in to all partitions where first_pu can stand for an object; it is narrowed later. */
static int build_partition(const struct builder *builder, const struct column *column,
                           const uint16_t *wider, struct partition *partition)
{
    const struct machine *machine = builder->machine;
    struct spans spans;
    uint16_t *first_pu;
    ALLOCATE(builder->arena, first_pu, column->count);
    ALLOCATE(builder->arena, spans.start, column->count + 1);
    ALLOCATE(builder->arena, spans.next, column->count);
    bool all_have_pus;
    enum shape shape = survey(machine, column, wider, first_pu, &spans, &all_have_pus);
    *partition = (struct partition){
        .head = {.count = (uint32_t)column->count, .shape = shape},
        .id_of_pu = column->id_of_pu,
        .first_pu = first_pu,
    };
    partition->head.nests_in = all_have_pus && !wider ? UINT32_MAX : 0;
    if (shape == SHAPE_SINGLE)
        return 0;

    for (size_t id = 0; id < column->count; id++)
        spans.start[id + 1] = spans.start[id] + (shape == SHAPE_DENSE ? machine->facts->word_count
                                                                      : spans.start[id + 1]);
    partition->head.span_count = spans.start[column->count];
    ALLOCATE(builder->arena, spans.word, partition->head.span_count);
    ALLOCATE(builder->arena, spans.bits, partition->head.span_count);
    fill_spans(machine, column, wider, shape == SHAPE_DENSE, &spans);
    partition->span_start = spans.start;
    partition->span_word = spans.word;
    partition->span_bits = spans.bits;
    return 0;
}

/* A P# is its own first PU, also in a hole, where every column then says NO_ID. */
static int build_physical(const struct builder *builder, struct partition *partition)
{
    const struct column *column = &builder->machine->columns[COLUMN_PHYSICAL_PU];
    uint16_t *first_pu;
    ALLOCATE(builder->arena, first_pu, column->count);
    for (size_t pu = 0; pu < column->count; pu++)
        first_pu[pu] = (uint16_t)pu;
    *partition = (struct partition){
        .head = {.count = (uint32_t)column->count, .nests_in = UINT32_MAX, .shape = SHAPE_SINGLE},
        .id_of_pu = column->id_of_pu,
        .first_pu = first_pu,
    };
    return 0;
}

static bool nodes_overlap(const struct machine *machine)
{
    for (size_t node = 0; node < machine->columns[TOPOIDX_NUMA].count; node++)
        if (machine->facts->wider_node[node] != NO_ID)
            return true;
    return false;
}

static bool can_share(const struct machine *machine, int column)
{
    return column != COLUMN_PHYSICAL_PU && (column != TOPOIDX_NUMA || !nodes_overlap(machine));
}

/* An earlier column with the same ids, or the column itself. */
static int find_twin(const struct machine *machine, int column)
{
    const struct column *own = &machine->columns[column];
    for (int other = 0; other < column && can_share(machine, column); other++)
        if (machine->columns[other].count == own->count && can_share(machine, other) &&
            !memcmp(machine->columns[other].id_of_pu, own->id_of_pu,
                    machine->facts->slot_count * sizeof *own->id_of_pu))
            return other;
    return column;
}

static bool nests(const struct partition *inner, const struct partition *outer, size_t slots)
{
    for (size_t pu = 0; pu < slots && inner->head.shape != SHAPE_SINGLE; pu++) {
        size_t id = inner->id_of_pu[pu];
        if (id != NO_ID && outer->id_of_pu[pu] != outer->id_of_pu[inner->first_pu[id]])
            return false;
    }
    return true;
}

int tix_build_partitions(struct builder *builder)
{
    const struct machine *machine = builder->machine;
    struct index_header *header = &builder->header;
    struct partition *partitions = builder->tables.partitions;
    for (int column = 0; column < COLUMN_COUNT; column++) {
        int twin = find_twin(machine, column);
        if (twin != column) {
            header->partition_of_column[column] = header->partition_of_column[twin];
            continue;
        }
        header->partition_of_column[column] = (uint8_t)header->partition_count;
        struct partition *partition = &partitions[header->partition_count++];
        const uint16_t *wider = can_share(machine, column) ? nullptr : machine->facts->wider_node;
        TRY(column == COLUMN_PHYSICAL_PU
                ? build_physical(builder, partition)
                : build_partition(builder, &machine->columns[column], wider, partition));
        partition->head.level = column < LEVEL_COUNT ? column : LEVEL_COUNT;
    }
    for (size_t i = 0; i < header->partition_count; i++) {
        uint32_t nests_in = 0;
        for (size_t j = 0; j < header->partition_count && partitions[i].head.nests_in; j++)
            if (i == j || nests(&partitions[i], &partitions[j], machine->facts->slot_count))
                nests_in |= 1U << j;
        partitions[i].head.nests_in = nests_in;
        header->partitions[i] = partitions[i].head;
    }
    return 0;
}
