/* What the queries share: finding objects by id, their PUs, and the objects of a set of PUs. */
#ifndef TOPOIDX_QUERY_OBJECTS_H
#define TOPOIDX_QUERY_OBJECTS_H

#include "index/object_pus.h"
#include "query/names.h"
#include "set/draft.h"

/* The bitmap of an object of a dense partition. */
static ALWAYS_INLINE const uint64_t *
dense_pus(const topoidx_t *t, const struct partition *partition, size_t object, enum extent extent)
{
    return partition->span_bits + object * (extent == ONE_WORD ? 1 : t->word_count);
}

/* An object is an id of the space's column. Returns -1, with no message, if there is none. */
static inline int object_of_id(const topoidx_t *t, const struct space *space, int id)
{
    if (space->label != NO_LABEL) {
        const struct labels *labels = &t->tables.labels[space->label];
        size_t object = id < 0 ? NO_ID : labels->slots[find_label_slot(labels, id)];
        return object == NO_ID ? -1 : (int)object;
    }
    if ((unsigned)id >= t->of_column[space->column]->head.count)
        return -1;
    return space->value != PHYSICAL_PU || has_bit(t->facts.online, (size_t)id) ? id : -1;
}

/* NO_OS_INDEX for an object without P#. */
static inline int id_of_object(const topoidx_t *t, const struct space *space, size_t object)
{
    return space->label == NO_LABEL ? (int)object : t->tables.labels[space->label].os_index[object];
}

/* Each sets a message, and returns the code. */
COLD int tix_refuse_id(const topoidx_t *t, const struct space *space, int id);
COLD int tix_refuse_unnumbered(const topoidx_t *t, const struct space *from, int id,
                               const struct space *to);
COLD int tix_refuse_repeated(const struct space *space);
COLD int tix_refuse_pus(const topoidx_t *t, const topoidx_set_t *set);

COLD int tix_refuse_abstract(void);

static inline int check_known(const topoidx_t *t, topoidx_space_t space)
{
    return space & TOPOIDX_ABSTRACT && !knows_abstract_ids(&t->facts) ? tix_refuse_abstract() : 0;
}

/* Refuses a space whose ids are unknown, or in which one may stand for several objects. */
static inline int check_unique(const topoidx_t *t, const struct space *space)
{
    TRY(check_known(t, space->value));
    bool repeats = space->label != NO_LABEL && t->tables.labels[space->label].head.repeats;
    return repeats ? tix_refuse_repeated(space) : 0;
}

static ALWAYS_INLINE bool holds_only_online(const topoidx_t *t, const topoidx_set_t *set,
                                            enum extent extent)
{
    size_t end = set->end;
    if (extent == ONE_WORD)
        return end <= 1 && !(set->words[0] & ~t->facts.online[0]);
    if (end <= t->solid_words)
        return true;
    if (UNLIKELY(end > t->word_count))
        return false;
    if (LIKELY(end == t->solid_words + 1))
        return !(set->words[end - 1] & ~t->facts.online[end - 1]);
    FOR_EACH_WORD (at, set, ANY_SIZE)
        if (set->words[at] & ~t->facts.online[at])
            return false;
    return true;
}

static ALWAYS_INLINE int check_pus(const topoidx_t *t, const topoidx_set_t *set)
{
    return LIKELY(holds_only_online(t, set, ANY_SIZE)) ? 0 : tix_refuse_pus(t, set);
}

/* Checks a caller's list of sets, in which NULL is allowed, and names the one at fault. */
int tix_check_pu_sets(const topoidx_t *t, const topoidx_set_t *const *sets, size_t count);

static ALWAYS_INLINE uint64_t add_nested_nodes(const topoidx_t *t, const uint16_t *nearest,
                                               uint64_t bits, struct draft *nodes)
{
    uint64_t lacking = 0;
    FOR_EACH_BIT (bit, bits) {
        lacking |= (uint64_t)(nearest[bit] == NO_ID) << bit;
        for (size_t node = nearest[bit]; node != NO_ID && !draft_has(nodes, node);
             node = t->facts.wider_node[node])
            draft_add(nodes, node);
    }
    return lacking;
}

/* Adds the objects of a column that some PUs of one word touch. Returns the PUs that have none. */
static ALWAYS_INLINE uint64_t add_objects_of_word(const topoidx_t *t, int column, size_t word,
                                                  uint64_t bits, struct draft *objects)
{
    const struct partition *partition = t->of_column[column];
    const uint16_t *id_of_pu = partition->id_of_pu + word * WORD_BITS;
    uint64_t lacking = 0, first_word = 0;
    if (column == TOPOIDX_NUMA && t->nodes_overlap)
        return add_nested_nodes(t, id_of_pu, bits, objects);
    if (partition->head.shape == SHAPE_DENSE) {
        while (bits) {
            size_t object = id_of_pu[lowest_bit(bits)];
            uint64_t done = bits & -bits;
            if (LIKELY(object != NO_ID)) {
                first_word |= bit_of(object);
                done |= dense_pus(t, partition, object, ANY_SIZE)[word];
            } else {
                lacking |= done;
            }
            bits &= ~done;
        }
        if (first_word)
            draft_add_word(objects, 0, first_word);
        return lacking;
    }
    FOR_EACH_BIT (bit, bits) {
        /* P#65535 is the one id that looks like NO_ID. */
        if (LIKELY(id_of_pu[bit] != NO_ID) || column == COLUMN_PHYSICAL_PU)
            draft_add(objects, id_of_pu[bit]);
        else
            lacking |= bit_of(bit);
    }
    return lacking;
}

/* Starts a draft with the objects of a column that a set of online PUs touches. */
static ALWAYS_INLINE void list_objects(const topoidx_t *t, int column, const topoidx_set_t *pus,
                                       enum extent extent, struct draft *objects)
{
    draft_init(objects);
    FOR_EACH_WORD (at, pus, extent)
        add_objects_of_word(t, column, at, pus->words[at], objects);
}

/* The one object that holds all of a set of online PUs which is not empty, or NO_ID. */
static ALWAYS_INLINE size_t holder_of(const topoidx_t *t, const struct partition *partition,
                                      const topoidx_set_t *pus, size_t first_pu, enum extent extent)
{
    size_t object = partition->id_of_pu[first_pu];
    if (object == NO_ID)
        return NO_ID;
    if (partition->head.shape == SHAPE_DENSE) {
        const uint64_t *held = dense_pus(t, partition, object, extent);
        FOR_EACH_WORD (at, pus, extent)
            if (pus->words[at] & ~held[at])
                return NO_ID;
        return object;
    }
    FOR_EACH_ID (pu, pus, extent)
        if (partition->id_of_pu[pu] != object)
            return NO_ID;
    return object;
}

/* The levels at which one object holds the whole set. From the inside out, most need one test. */
static ALWAYS_INLINE unsigned levels_holding(const topoidx_t *t, const topoidx_set_t *pus,
                                             size_t first_pu, enum extent extent)
{
    size_t first_word = extent == ONE_WORD ? 0 : first_pu / WORD_BITS;
    bool is_one_pu = pus->words[first_word] == bit_of(first_pu) && pus->end == first_word + 1;
    unsigned held = t->levels_everywhere,
             open = is_one_pu ? t->levels_present & ~held : t->levels_to_test;
    for (const struct tier *tier = t->tiers_end; open;) {
        tier--;
        if (!(open & tier->head.levels))
            continue;
        if (holder_of(t, tier->partition, pus, first_pu, extent) != NO_ID)
            held |= tier->head.outer;
        open &= ~(held | tier->head.levels);
    }
    return held;
}

/* Calls a function that takes the extent last, with the machine's as a constant. */
#define CALL_WITH_EXTENT(t, function, ...)                                                         \
    ((t)->extent == ONE_WORD    ? function(__VA_ARGS__, ONE_WORD)                                  \
     : (t)->extent == ONE_BLOCK ? function(__VA_ARGS__, ONE_BLOCK)                                 \
                                : function(__VA_ARGS__, ANY_SIZE))

#endif
