/*
 * The short way of topoidx_distribute: all of an even machine among ranks that divide it evenly.
 * It takes 10 ns for two ranks on 16 PUs, where hwloc_distrib takes 50 and the long way 70 to 100.
 */
#ifndef TOPOIDX_PLACE_EVEN_H
#define TOPOIDX_PLACE_EVEN_H

#include "index/index.h"
#include "place/cores.h"

static inline bool is_whole_machine(const topoidx_t *t, const topoidx_set_t *cpus)
{
    if (cpus && cpus->end != t->word_count)
        return false;
    const uint64_t *words = cpus ? cpus->words : t->facts.allowed;
    for (size_t at = 0; at < t->word_count; at++)
        if (words[at] != t->facts.online[at])
            return false;
    return true;
}

static inline bool divides_evenly(const topoidx_t *t, const topoidx_set_t *cpus, size_t count)
{
    const struct facts *facts = &t->facts;
    uint32_t n = (uint32_t)count, domains = t->header->even_domains,
             sockets = facts->counts[TOPOIDX_SOCKET];
    if (!domains || count > facts->counts[TOPOIDX_CORE] || !is_whole_machine(t, cpus))
        return false;
    return n == 1 || (facts->counts[TOPOIDX_CORE] % n == 0 &&
                      (n < sockets || n % (n < domains ? sockets : domains) == 0));
}

static inline int distribute_evenly(const topoidx_t *t, topoidx_set_t *const *out, size_t n)
{
    if (n == 1)
        return t->word_count == 1 ? set_assign_word(*out, *t->facts.online)
                                  : tix_set_assign(*out, t->facts.online, 0, t->word_count);
    const uint16_t *pus = t->of_column[TOPOIDX_PU]->first_pu;
    size_t share = t->facts.counts[TOPOIDX_PU] / (uint32_t)n;
    if (t->word_count == 1) {
        for (size_t rank = 0; rank < n; rank++) {
            uint64_t word = 0;
            for (const uint16_t *end = pus + share; pus < end; pus++)
                word |= bit_of(*pus);
            set_assign_word(out[rank], word);
        }
        return 0;
    }
    TRY(tix_prepare_sets(out, n, t->word_count));
    for (size_t rank = 0; rank < n; rank++)
        add_pus(out[rank], pus, rank * share, (rank + 1) * share);
    return 0;
}

#endif
