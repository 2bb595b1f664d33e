#include "query/convert.h"

#include "query/links.h"

bool tix_objects_of_pus(const topoidx_t *t, int column, const struct window *pus,
                        struct draft *objects)
{
    const struct partition *partition = t->of_column[column];
    if (follow_links(&partition->from_pus, pus, objects))
        return true;
    draft_init(objects);
    uint64_t lacking = 0;
    for (size_t at = pus->first; at < pus->end; at++)
        if (pus->words[at])
            lacking |= add_objects_of_word(t, column, at, pus->words[at], objects);
    return !lacking;
}

void tix_pus_of_objects(const topoidx_t *t, int column, const struct window *objects,
                        struct draft *pus)
{
    const struct partition *partition = t->of_column[column];
    if (follow_links(&partition->to_pus, objects, pus))
        return;
    draft_init(pus);
    for (size_t at = objects->first; at < objects->end; at++) {
        FOR_EACH_BIT (bit, objects->words[at]) {
            struct object_pus held;
            get_object_pus(partition, at * WORD_BITS + bit, &held);
            for (size_t i = 0; i < held.count; i++)
                if (held.bits[i])
                    draft_add_word(pus, held.word[i], held.bits[i]);
        }
    }
}
