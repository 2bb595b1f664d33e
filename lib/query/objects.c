/* Between a bitmap of PUs and a bitmap of a column's objects. */
#include "query/objects.h"

#include "index/link.h"

/* Each find_ function adds to `objects`, and returns whether every PU had one. */

/* A few large objects: one PU stands for all of its object and word, as half a machine has many. */
static bool find_dense(const topoidx_t *t, const struct partition *partition, struct window pus,
                       uint64_t *objects)
{
    bool all = true;
    for (size_t at = pus.first; at < pus.end; at++) {
        for (uint64_t rest = pus.words[at]; rest;) {
            size_t object = partition->id_of_pu[at * WORD_BITS + lowest_bit(rest)];
            rest &= rest - 1;
            all &= object != NO_ID;
            if (LIKELY(object != NO_ID)) {
                *objects |= bit_of(object);
                rest &= ~dense_pus(t, partition, object)[at];
            }
        }
    }
    return all;
}

/* P#65535 is the one id that looks like NO_ID, so ids are told by the count. */
static bool find_each(const struct partition *partition, struct window pus, uint64_t *objects)
{
    size_t count = partition->head.count;
    bool all = true;
    for (size_t at = pus.first, end = pus.end; at < end; at++) {
        const uint16_t *id_of_pu = partition->id_of_pu + at * WORD_BITS;
        FOR_EACH_BIT (bit, pus.words[at]) {
            if (LIKELY(id_of_pu[bit] < count))
                add_bit(objects, id_of_pu[bit]);
            else
                all = false;
        }
    }
    return all;
}

/* With four threads a core and 256 PUs, translate-set is 9.5x id by id, and its floor is 10. */
static bool find_by_links(const struct links *links, struct window pus, uint64_t *objects)
{
    uint64_t unlinked = 0;
    unsigned scale = links->head.scale;
    for (size_t at = pus.first, end = pus.end; at < end; at++) {
        uint64_t word = pus.words[at], rest = word;
        const struct link *stop = links->list + links->start[at + 1];
        for (const struct link *link = links->list + links->start[at]; word && link < stop;
             link++) {
            objects[link->other_word] |= follow_link(link, scale, word);
            rest &= ~link->bits;
        }
        unlinked |= rest;
    }
    return !unlinked;
}

static void add_wider_nodes(const topoidx_t *t, struct draft *nodes)
{
    const uint16_t *wider = t->facts.wider_node;
    for (size_t at = 0; at < nodes->end; at++)
        FOR_EACH_BIT (bit, nodes->words[at])
            for (size_t node = wider[at * WORD_BITS + bit];
                 node != NO_ID && !has_bit(nodes->words, node); node = wider[node])
                add_bit(nodes->words, node);
}

bool tix_objects_of_pus(const topoidx_t *t, int column, struct window pus, struct draft *objects)
{
    const struct partition *partition =
        t->of_column[column == TOPOIDX_NUMA ? TOPOIDX_HOME_NUMA : column];
    draft_init_zeroed(objects, words_for(partition->head.count));
    bool all = partition->head.shape == SHAPE_DENSE ? find_dense(t, partition, pus, objects->words)
               : partition->from_pus.head.count
                   ? find_by_links(&partition->from_pus, pus, objects->words)
                   : find_each(partition, pus, objects->words);
    if (column == TOPOIDX_NUMA && t->nodes_overlap)
        add_wider_nodes(t, objects);
    return all;
}

static inline void add_pus(const struct partition *partition, size_t object, struct draft *pus)
{
    struct object_pus held;
    get_object_pus(partition, object, &held);
    for (size_t i = 0; i < held.count; i++)
        pus->words[held.word[i]] |= held.bits[i];
}

void tix_pus_of_object(const topoidx_t *t, int column, size_t object, struct draft *pus)
{
    draft_init_zeroed(pus, t->word_count);
    add_pus(t->of_column[column], object, pus);
}

void tix_pus_of_objects(const topoidx_t *t, int column, struct window objects, struct draft *pus)
{
    const struct partition *partition = t->of_column[column];
    draft_init_zeroed(pus, t->word_count);
    for (size_t at = objects.first; at < objects.end; at++)
        FOR_EACH_BIT (bit, objects.words[at])
            add_pus(partition, at * WORD_BITS + bit, pus);
}
