/*
 * The largest bins give the fewest. The tightest of those is a subset sum, so the search has a
 * limit that is linear in the cores. Only many bins of many sizes reach it, and they get the best
 * that was found by then.
 */
#include "place/fit.h"

#include "place/choice.h"
#include "place/groups.h"

static constexpr size_t LEAST_STEPS = 4096;
static constexpr size_t STEPS_A_CORE = 4;
static constexpr size_t FEW_DOMAINS = 8; /* they have 70 choices at most, so all are tried */

/* Domains or L3s. */
struct bins {
    uint16_t *sizes; /* in open cores */
    bool *is_paid;   /* it holds a taken core */
    uint16_t *list;  /* those to choose from */
    struct choice choice;
    uint16_t *best;
};

struct search {
    size_t need, open_count;
    struct bins domains, l3s;
    uint16_t *l3_of_core;
    uint16_t *shares;   /* the cores to take from each L3 */
    uint16_t *open;     /* the open cores, by domain */
    uint16_t *open_end; /* where each domain's end */
    uint16_t *in_use;   /* the paid domains, then the chosen ones */
    size_t paid_count, steps;
};

static int open_bins(struct scratch *scratch, size_t count, size_t cores, struct bins *bins)
{
    TAKE_ZEROED(scratch, bins->sizes, count);
    TAKE_ZEROED(scratch, bins->is_paid, count);
    TAKE(scratch, bins->list, count);
    TAKE(scratch, bins->best, count);
    return tix_open_choice(scratch, cores, &bins->choice);
}

static void keep_as_best(struct bins *bins)
{
    for (size_t i = 0; i < bins->choice.length; i++)
        bins->best[i] = bins->choice.bins[bins->choice.chosen[i]];
}

static size_t beyond(size_t need, size_t held)
{
    return need > held ? need - held : 0;
}

/* Runs its body with `core` at each open core of the domains in use. */
#define FOR_EACH_CORE_IN_USE(core, search)                                                         \
    for (size_t i = 0; i < (search)->paid_count + (search)->domains.choice.length; i++)            \
        for (size_t end = (search)->open_end[(search)->in_use[i]],                                 \
                    at = end - (search)->domains.sizes[(search)->in_use[i]], (core) = 0;           \
             at < end && ((core) = (search)->open[at], true); at++)

/* Chooses the largest L3s within the domains in use. Returns the open cores of the paid ones. */
static size_t choose_l3s(struct search *search)
{
    struct bins *l3s = &search->l3s;
    size_t count = 0, paid_cores = 0;
    for (size_t i = 0; i < l3s->choice.bin_count; i++)
        l3s->sizes[l3s->list[i]] = 0;
    FOR_EACH_CORE_IN_USE(core, search)
    {
        uint16_t l3 = search->l3_of_core[core];
        search->steps++;
        if (l3s->is_paid[l3])
            paid_cores++;
        else if (!l3s->sizes[l3]++)
            l3s->list[count++] = l3;
    }
    tix_first_choice(&l3s->choice, l3s->list, count, l3s->sizes, beyond(search->need, paid_cores));
    return paid_cores;
}

/* Keeps the tightest L3s as the best, and returns their open cores. */
static size_t tighten_l3s(struct bins *l3s)
{
    struct choice *choice = &l3s->choice;
    size_t least = SIZE_MAX, limit = LEAST_STEPS + STEPS_A_CORE * choice->bin_count;
    do {
        if (choice->cores < least) {
            least = choice->cores;
            keep_as_best(l3s);
        }
    } while (least > choice->need && choice->work < limit && tix_next_choice(choice, true));
    return least;
}

/* Leaves the best domains in use. A cost is L3s, domains' cores and L3s' cores, 16 bits each. */
static void choose_domains(struct search *search)
{
    struct bins *domains = &search->domains;
    struct choice *choice = &domains->choice;
    uint16_t *chosen = search->in_use + search->paid_count;
    size_t limit = choice->bin_count <= FEW_DOMAINS
                       ? SIZE_MAX
                       : LEAST_STEPS + STEPS_A_CORE * search->open_count;
    uint64_t least = UINT64_MAX;
    do {
        for (size_t i = 0; i < choice->length; i++)
            chosen[i] = choice->bins[choice->chosen[i]];
        size_t paid_cores = choose_l3s(search);
        uint64_t cost = (uint64_t)search->l3s.choice.length << 32 | choice->cores << 16;
        if (cost < least && (cost += paid_cores + tighten_l3s(&search->l3s)) < least) {
            least = cost;
            keep_as_best(domains);
        }
    } while (search->steps < limit && tix_next_choice(choice, false));
    memcpy(chosen, domains->best, choice->length * sizeof *chosen);
}

/* Takes the L3s whole but for the last, whose rest is then one hole. */
static void take_cores(struct search *search, enum standing *standings)
{
    struct bins *l3s = &search->l3s;
    size_t paid_cores = choose_l3s(search), wanted = beyond(search->need, paid_cores);
    uint16_t from_paid = (uint16_t)(search->need - wanted);
    tighten_l3s(l3s);
    for (size_t i = 0; i < l3s->choice.length; i++) {
        uint16_t l3 = l3s->best[i];
        wanted -= search->shares[l3] = wanted < l3s->sizes[l3] ? (uint16_t)wanted : l3s->sizes[l3];
    }
    FOR_EACH_CORE_IN_USE(core, search)
    {
        uint16_t l3 = search->l3_of_core[core];
        uint16_t *share = l3s->is_paid[l3] ? &from_paid : &search->shares[l3];
        if (*share) {
            --*share;
            standings[core] = TAKEN;
        }
    }
}

static int sort_open_cores(struct scratch *scratch, const struct cores *cores,
                           const struct groups *groups, const enum standing *standings,
                           struct search *search)
{
    struct bins *domains = &search->domains;
    TAKE(scratch, search->open, cores->count);
    TAKE(scratch, search->open_end, groups->count);
    for (size_t domain = 0, start = 0; domain < groups->count; domain++) {
        search->open_end[domain] = (uint16_t)start;
        start += groups->list[domain].cores;
    }
    for (size_t i = 0; i < cores->stretch_count; i++) {
        size_t domain = groups->of_stretch[i];
        for (size_t core = cores->stretches[i].first; core < cores->stretches[i].end; core++) {
            if (standings[core] == TAKEN) {
                domains->is_paid[domain] = search->l3s.is_paid[search->l3_of_core[core]] = true;
            } else if (standings[core] == OPEN) {
                search->open[search->open_end[domain]++] = (uint16_t)core;
                domains->sizes[domain]++;
                search->open_count++;
            }
        }
    }
    return 0;
}

int tix_fit_cores(struct scratch *scratch, const topoidx_t *t, const struct cores *cores,
                  size_t need, enum standing *standings)
{
    struct search search = {.need = need};
    struct bins *domains = &search.domains;
    struct groups groups;
    TRY(tix_group_cores(scratch, cores, BY_DOMAIN, &groups));
    TAKE(scratch, search.l3_of_core, cores->count);
    TAKE(scratch, search.in_use, groups.count);
    size_t no_l3 = tix_list_l3s(t, cores, search.l3_of_core);
    TRY(open_bins(scratch, groups.count, cores->count, domains));
    TRY(open_bins(scratch, no_l3 + 1, cores->count, &search.l3s));
    TAKE_ZEROED(scratch, search.shares, no_l3 + 1);
    search.l3s.is_paid[no_l3] = true;
    TRY(sort_open_cores(scratch, cores, &groups, standings, &search));

    size_t count = 0, paid_cores = 0;
    for (size_t domain = 0; domain < groups.count; domain++) {
        if (domains->sizes[domain] && domains->is_paid[domain]) {
            search.in_use[search.paid_count++] = (uint16_t)domain;
            paid_cores += domains->sizes[domain];
        } else if (domains->sizes[domain]) {
            domains->list[count++] = (uint16_t)domain;
        }
    }
    tix_first_choice(&domains->choice, domains->list, count, domains->sizes,
                     beyond(need, paid_cores));
    choose_domains(&search);
    take_cores(&search, standings);
    return 0;
}
