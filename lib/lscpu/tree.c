/* Nests the rows' sockets, nodes, caches and cores by their CPUs, as hwloc does. */
#include <stdlib.h>

#include "lscpu/lscpu.h"
#include "lscpu/table.h"

static constexpr size_t LEVELS = FIELD_CPU + 1;

static const struct {
    enum kind kind;
    const char *name;
} levels[LEVELS] = {
    [FIELD_DRAWER] = {KIND_GROUP, "drawer"},
    [FIELD_BOOK] = {KIND_GROUP, "book"},
    [FIELD_NODE] = {KIND_GROUP, "node"},
    [FIELD_SOCKET] = {KIND_PACKAGE, "socket"},
    [FIELD_L3] = {KIND_L3, "L3"},
    [FIELD_L2] = {KIND_L2, "L2"},
    [FIELD_L1] = {KIND_L1, "L1d"},
    [FIELD_CORE] = {KIND_CORE, "core"},
    [FIELD_CPU] = {KIND_PU, "CPU"},
};

/* The CPUs that have one id in one column. */
struct part {
    enum field field;
    const struct row *first;
    uint32_t size;
    const struct part *parent;
    bool is_placed;
    uint32_t object; /* its own, or the one that it is merged into */
};

struct work {
    struct arena *arena;
    struct tree *tree;
    struct table table;               /* the online rows, by CPU */
    struct part *(*parts_of)[LEVELS]; /* by row */
};

/* A core's id may repeat from socket to socket, and a socket's from book to book. */
static int compare_in_field(const struct row *a, const struct row *b, enum field field)
{
    static const enum field scopes[] = {FIELD_CORE, FIELD_SOCKET, FIELD_BOOK, FIELD_DRAWER};
    int order = (a->values[field] > b->values[field]) - (a->values[field] < b->values[field]);
    for (size_t i = 0; !order && i + 1 < countof(scopes); i++)
        if (scopes[i] == field)
            return compare_in_field(a, b, scopes[i + 1]);
    return order;
}

static int by_cpu(const void *a, const void *b)
{
    return compare_in_field(a, b, FIELD_CPU);
}

static int by_field(const void *left, const void *right, void *field)
{
    const struct row *a = *(const struct row *const *)left, *b = *(const struct row *const *)right;
    int order = compare_in_field(a, b, *(enum field *)field);
    return order ? order : by_cpu(a, b);
}

/* Fills the tree's bitmaps, and drops the offline rows. */
static int list_cpus(struct work *work)
{
    struct tree *tree = work->tree;
    struct row *rows = work->table.rows;
    qsort(rows, work->table.count, sizeof *rows, by_cpu);
    size_t last = (size_t)rows[work->table.count - 1].values[FIELD_CPU], count = 0;
    ALLOCATE(work->arena, tree->online, words_for(last + 1));
    ALLOCATE(work->arena, tree->missing, words_for(last + 1));
    ALLOCATE(work->arena, tree->performance, words_for(last + 1));
    for (size_t i = 0; i < work->table.count; i++) {
        size_t cpu = (size_t)rows[i].values[FIELD_CPU];
        if (i + 1 < work->table.count && !by_cpu(&rows[i], &rows[i + 1]))
            return FAIL(TOPOIDX_EFORMAT, "lscpu's table has CPU %zu twice", cpu);
        if (!rows[i].is_online)
            continue;
        add_bit(tree->online, cpu);
        tree->word_count = words_for(cpu + 1);
        rows[count++] = rows[i];
    }
    for (size_t cpu = 0; cpu <= last; cpu++)
        if (!has_bit(tree->online, cpu)) {
            add_bit(tree->missing, cpu);
            tree->missing_word_count = words_for(cpu + 1);
        }
    tree->allowed = tree->online;
    work->table.count = count;
    if (count > TOPOIDX_MAX_PUS)
        return FAIL(TOPOIDX_ELIMIT, "%zu PUs are past the limit of %d", count, TOPOIDX_MAX_PUS);
    return count ? 0 : FAIL(TOPOIDX_EFORMAT, "lscpu's table has no online CPU");
}

static int find_parts(const struct work *work, enum field field)
{
    const struct row **sorted;
    struct part *parts, *part = nullptr;
    ALLOCATE(work->arena, sorted, work->table.count);
    size_t count = 0;
    for (size_t i = 0; i < work->table.count; i++)
        if (work->table.rows[i].values[field] != NO_VALUE)
            sorted[count++] = &work->table.rows[i];
    ALLOCATE(work->arena, parts, count);
    qsort_r((void *)sorted, count, sizeof *sorted, by_field, &field);
    for (size_t i = 0; i < count; i++) {
        if (!part || compare_in_field(part->first, sorted[i], field))
            *(part = parts++) = (struct part){.field = field, .first = sorted[i]};
        part->size++;
        work->parts_of[sorted[i] - work->table.rows][field] = part;
    }
    return 0;
}

/* lscpu numbers cores anew for each type of CPU, so that a big and a little one may share an id. */
static int check_cores(const struct work *work)
{
    bool has_own_l2 = false, has_shared_l2 = false;
    for (size_t i = 0; i < work->table.count; i++) {
        const struct row *row = &work->table.rows[i];
        const struct part *core = work->parts_of[i][FIELD_CORE], *l2 = work->parts_of[i][FIELD_L2];
        bool differs_in_l1 = compare_in_field(row, core->first, FIELD_L1);
        if (differs_in_l1 || compare_in_field(row, core->first, FIELD_MAX_MHZ))
            return FAIL(TOPOIDX_EFORMAT,
                        "lscpu puts CPUs %d and %d in one core, but they differ in %s, as on a "
                        "machine with several types of CPU; " ASK_FOR_XML,
                        core->first->values[FIELD_CPU], row->values[FIELD_CPU],
                        differs_in_l1 ? "L1d" : "MAXMHZ");
        work->tree->ecores_unknown |= core->size != work->parts_of[0][FIELD_CORE]->size;
        has_own_l2 |= l2 && l2->size == core->size;
        has_shared_l2 |= l2 && l2->size > core->size;
    }
    /* Intel's efficiency cores share an L2, also beside performance cores that have one thread. */
    work->tree->ecores_unknown |= has_own_l2 && has_shared_l2;
    return 0;
}

static uint32_t add_object(struct tree *tree, enum kind kind, uint32_t parent, int32_t os_index,
                           uint32_t pu_count)
{
    tree->objects[tree->object_count] = (struct object){
        .kind = kind,
        .parent = parent,
        .os_index = os_index,
        .depth = tree->object_count ? tree->objects[parent].depth + 1 : 0,
        .pu_count = pu_count,
    };
    return (uint32_t)tree->object_count++;
}

/* Lists a row's parts from the largest down. Among equals, groups follow what they merge into. */
static size_t sort_parts(struct part *const *parts, struct part **chain)
{
    static const enum field order[LEVELS] = {FIELD_SOCKET, FIELD_L3,   FIELD_L2,
                                             FIELD_L1,     FIELD_CORE, FIELD_DRAWER,
                                             FIELD_BOOK,   FIELD_NODE, FIELD_CPU};
    size_t count = 0;
    for (size_t i = 0; i < LEVELS; i++) {
        struct part *part = parts[order[i]];
        if (!part)
            continue;
        size_t at = count++;
        for (; at > 0 && chain[at - 1]->size < part->size; at--)
            chain[at] = chain[at - 1];
        chain[at] = part;
    }
    return count;
}

static int place_row(const struct work *work, size_t row)
{
    struct part *chain[LEVELS];
    const struct part *parent = nullptr;
    int32_t cpu = work->table.rows[row].values[FIELD_CPU];
    for (size_t i = 0, count = sort_parts(work->parts_of[row], chain); i < count;
         parent = chain[i++]) {
        struct part *part = chain[i];
        if (part->is_placed && part->parent != parent)
            return FAIL(TOPOIDX_EFORMAT,
                        "lscpu's table does not nest: CPUs %d and %d share their %s, but not the "
                        "larger parts around it; " ASK_FOR_XML,
                        part->first->values[FIELD_CPU], cpu, levels[part->field].name);
        if (part->is_placed)
            continue;
        enum kind kind = levels[part->field].kind;
        uint32_t above = parent ? parent->object : TREE_ROOT;
        part->is_placed = true;
        part->parent = parent;
        part->object = kind == KIND_GROUP && work->tree->objects[above].pu_count == part->size
                           ? above
                           : add_object(work->tree, kind, above,
                                        kind == KIND_PU ? cpu : NO_OS_INDEX, part->size);
    }
    return 0;
}

static int build_tree(const struct work *work)
{
    struct tree *tree = work->tree;
    ALLOCATE(work->arena, tree->objects, (LEVELS + 1) * work->table.count + 2);
    add_object(tree, KIND_GROUP, TREE_ROOT, NO_OS_INDEX, (uint32_t)work->table.count);
    for (size_t row = 0; row < work->table.count; row++)
        TRY(place_row(work, row));
    size_t without_nodes = tree->object_count;
    for (size_t row = 0; row < work->table.count; row++) {
        const struct part *node = work->parts_of[row][FIELD_NODE];
        if (node && node->first == &work->table.rows[row])
            add_object(tree, KIND_NUMA, node->object, node->first->values[FIELD_NODE], 0);
    }
    if (tree->object_count == without_nodes)
        add_object(tree, KIND_NUMA, TREE_ROOT, 0, 0);
    tree->order_is_stale = true; /* the objects are in the order of their first CPUs */
    return 0;
}

int tix_read_lscpu(struct arena *arena, const char *text, size_t size, struct tree *tree)
{
    struct work work = {.arena = arena, .tree = tree};
    TRY(tix_read_table(arena, text, size, &work.table));
    if (!work.table.count)
        return 0;
    TRY(list_cpus(&work));
    ALLOCATE(arena, work.parts_of, work.table.count);
    for (size_t field = 0; field < LEVELS; field++)
        TRY(find_parts(&work, (enum field)field));
    TRY(check_cores(&work));
    TRY(build_tree(&work));
    return 1;
}
