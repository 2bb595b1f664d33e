/* Making sets, and changing their ids. */
#include "set/set.h"

#include <stdlib.h>
#include <string.h>

const struct topoidx_set tix_empty_set = {
    .words = (uint64_t *)tix_empty_set.own_words,
    .summary = (uint64_t *)&tix_empty_set.own_summary,
    .capacity = BLOCK_WORDS,
};

topoidx_set_t *topoidx_set_new(void)
{
    topoidx_set_t *set = malloc(sizeof *set);
    if (!set) {
        (void)FAIL_NO_MEMORY();
        return nullptr;
    }
    *set = (topoidx_set_t){
        .words = set->own_words, .summary = &set->own_summary, .capacity = BLOCK_WORDS};
    return set;
}

void topoidx_set_free(topoidx_set_t *set)
{
    if (set && set->words != set->own_words)
        free(set->words);
    free(set);
}

int tix_set_grow(topoidx_set_t *set)
{
    uint64_t *words = calloc(MAX_WORDS + MAX_WORDS / BLOCK_WORDS, sizeof *words);
    if (!words)
        return FAIL_NO_MEMORY();
    memcpy(words, set->own_words, sizeof set->own_words);
    set->words = words;
    set->summary = words + MAX_WORDS;
    set->summary[0] = set->own_summary;
    set->capacity = MAX_WORDS;
    return 0;
}

const topoidx_set_t *tix_set_view(struct set_view *view, const uint64_t *words, size_t word_count)
{
    memset(view->summary, 0, sizeof view->summary);
    view->set.words = (uint64_t *)words;
    view->set.summary = view->summary;
    view->set.capacity = (uint32_t)word_count;
    view->set.end = 0;
    for (size_t at = 0; at < word_count; at++) {
        if (words[at]) {
            add_bit(view->summary, at);
            view->set.end = (uint32_t)at + 1;
        }
    }
    return &view->set;
}

int topoidx_set_clear(topoidx_set_t *set)
{
    if (!set)
        return FAIL_NULL("set");
    for (size_t block = 0, blocks = set_blocks(set); block < blocks; block++) {
        FOR_EACH_BIT (at, set->summary[block])
            set->words[block * BLOCK_WORDS + at] = 0;
        set->summary[block] = 0;
    }
    set->end = 0;
    return 0;
}

int tix_set_assign(topoidx_set_t *set, const uint64_t *words, size_t first, size_t end)
{
    while (end > first && !words[end - 1])
        end--;
    end = end > first ? end : 0;
    TRY(set_reserve(set, end));
    uint64_t *own = set->words;
    for (size_t base = 0; base < end || base < set->end; base += BLOCK_WORDS) {
        size_t low = first > base ? first : base,
               at = end < base + BLOCK_WORDS ? end : base + BLOCK_WORDS;
        uint64_t summary = 0;
        while (at-- > low)
            summary += summary + ((own[at] = words[at]) != 0);
        summary <<= low % BLOCK_WORDS;
        FOR_EACH_BIT (stale, set->summary[base / BLOCK_WORDS] & ~summary)
            own[base + stale] = 0;
        set->summary[base / BLOCK_WORDS] = summary;
    }
    set->end = (uint32_t)end;
    return 0;
}

static COLD int refuse_id(int id)
{
    return FAIL(id < 0 ? TOPOIDX_EINVAL : TOPOIDX_ELIMIT, "id %d is outside a set's 0-%d", id,
                TOPOIDX_MAX_ID);
}

static inline int add_range(topoidx_set_t *set, int first, int last)
{
    if (UNLIKELY((unsigned)(first | last) > TOPOIDX_MAX_ID))
        return refuse_id((unsigned)first > TOPOIDX_MAX_ID ? first : last);
    size_t end = (size_t)last / WORD_BITS + 1;
    TRY(set_reserve(set, end));
    for (size_t at = (size_t)first / WORD_BITS; at < end; at++) {
        set->words[at] |= range_in_word((size_t)first, (size_t)last, at);
        add_bit(set->summary, at);
    }
    if (end > set->end)
        set->end = (uint32_t)end;
    return 0;
}

int topoidx_set_add(topoidx_set_t *set, int id)
{
    return set ? add_range(set, id, id) : FAIL_NULL("set");
}

int topoidx_set_add_range(topoidx_set_t *set, int first, int last)
{
    if (!set)
        return FAIL_NULL("set");
    if (first > last)
        return FAIL(TOPOIDX_EINVAL, "the range %d-%d runs backwards", first, last);
    return add_range(set, first, last);
}

int topoidx_set_remove(topoidx_set_t *set, int id)
{
    if (!set)
        return FAIL_NULL("set");
    if ((unsigned)id > TOPOIDX_MAX_ID)
        return refuse_id(id);
    size_t at = (size_t)id / WORD_BITS;
    if (at < set->end && !(set->words[at] &= ~bit_of((size_t)id))) {
        set->summary[at / BLOCK_WORDS] &= ~bit_of(at);
        set_trim(set);
    }
    return 0;
}
