/* What the queries share: finding objects by id, their PUs, and the objects of a set of PUs. */
#ifndef TOPOIDX_QUERY_OBJECTS_H
#define TOPOIDX_QUERY_OBJECTS_H

#include "index/object_pus.h"
#include "query/names.h"
#include "set/draft.h"

/* The bitmap of an object of a dense partition. */
static inline const uint64_t *dense_pus(const topoidx_t *t, const struct partition *partition,
                                        size_t object)
{
    return partition->span_bits + object * t->word_count;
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

/* Without the first test, locality-core is 21x at 2048 PUs, and its floor is 25. */
static inline bool holds_only_online(const topoidx_t *t, const topoidx_set_t *set)
{
    return set->end <= t->solid_words ||
           (set->end <= t->word_count && set_lies_within(set, t->facts.online));
}

static inline int check_pus(const topoidx_t *t, const topoidx_set_t *set)
{
    return LIKELY(holds_only_online(t, set)) ? 0 : tix_refuse_pus(t, set);
}

/* Checks a caller's list of sets, in which NULL is allowed, and names the one at fault. */
int tix_check_pu_sets(const topoidx_t *t, const topoidx_set_t *const *sets, size_t count);

/* words[first] to words[end - 1] of a set or a draft. */
struct window {
    const uint64_t *words;
    uint32_t first, end;
};

static inline struct window window_of_set(const topoidx_set_t *set)
{
    return (struct window){set->words, set->end ? (uint32_t)set_first_word(set) : 0, set->end};
}

static inline struct window window_of_draft(const struct draft *draft)
{
    return (struct window){draft->words, (uint32_t)draft->first, (uint32_t)draft->end};
}

/* Starts a draft with the objects that some online PUs touch. Returns whether each PU has one. */
bool tix_objects_of_pus(const topoidx_t *t, int column, struct window pus, struct draft *objects);

/* Starts a draft with the PUs of some objects, which must exist. */
void tix_pus_of_objects(const topoidx_t *t, int column, struct window objects, struct draft *pus);

/* Starts a draft with the PUs of one object. */
void tix_pus_of_object(const topoidx_t *t, int column, size_t object, struct draft *pus);

static inline void objects_of_set(const topoidx_t *t, int column, const topoidx_set_t *pus,
                                  struct draft *objects)
{
    tix_objects_of_pus(t, column, window_of_set(pus), objects);
}

/* The one object that holds all of a set of online PUs which is not empty, or NO_ID. */
static inline size_t holder_of(const topoidx_t *t, const struct partition *partition,
                               const topoidx_set_t *pus, size_t first_pu)
{
    size_t object = partition->id_of_pu[first_pu];
    if (object == NO_ID)
        return NO_ID;
    if (partition->head.shape == SHAPE_DENSE)
        return set_lies_within(pus, dense_pus(t, partition, object)) ? object : NO_ID;
    FOR_EACH_ID (pu, pus)
        if (partition->id_of_pu[pu] != object)
            return NO_ID;
    return object;
}

/* The levels at which one object holds the whole set. From the inside out, most need one test. */
static ALWAYS_INLINE unsigned levels_holding(const topoidx_t *t, const topoidx_set_t *pus,
                                             size_t first_pu)
{
    size_t first_word = first_pu / WORD_BITS;
    bool is_one_pu = pus->words[first_word] == bit_of(first_pu) && pus->end == first_word + 1;
    unsigned held = t->levels_everywhere,
             open = is_one_pu ? t->levels_present & ~held : t->levels_to_test;
    for (const struct tier *tier = t->tiers_end; open;) {
        tier--;
        if (!(open & tier->head.levels))
            continue;
        if (holder_of(t, tier->partition, pus, first_pu) != NO_ID)
            held |= tier->head.outer;
        open &= ~(held | tier->head.levels);
    }
    return held;
}

#endif
