/* Which GPUs are there for jobs, and the indexes by which CUDA and ROCm know them. */
#include <string.h>

#include "base/ascii.h"
#include "discover/cards.h"

/* Older drivers have the second wording. */
static bool is_excluded(const struct card *card)
{
    return starts_with_word(tix_nvidia_field(card, "GPU Excluded:"), "yes") ||
           starts_with_word(tix_nvidia_field(card, "Blacklisted:"), "yes");
}

static void set_aside(const struct cards *cards)
{
    bool has_discrete = false;
    for (size_t i = 0; i < cards->count; i++)
        has_discrete |= cards->list[i].kind == TOPOIDX_GPU && !cards->cards[i].is_integrated;
    for (size_t i = 0; i < cards->count; i++)
        if (is_excluded(&cards->cards[i]) || (has_discrete && cards->cards[i].is_integrated))
            cards->traits[i].flags |= DEVICE_SET_ASIDE;
}

static bool is_set_aside(const struct cards *cards, size_t device)
{
    return cards->traits[device].flags & DEVICE_SET_ASIDE;
}

/* A recording does not name drivers, so there every card counts. */
static int list_nvidia_gpus(struct cards *cards)
{
    ALLOCATE(cards->survey->discovery->arena, cards->of_gpu, cards->count);
    for (size_t i = 0; i < cards->count; i++) {
        const char *driver = cards->cards[i].driver;
        bool is_driven = !cards->survey->system_root || (driver && !strcmp(driver, "nvidia"));
        if (is_gpu_of(&cards->list[i], VENDOR_NVIDIA) && is_driven && !is_set_aside(cards, i))
            cards->of_gpu[cards->gpu_count++] = (uint16_t)i;
    }
    return 0;
}

/* ROCm counts an integrated GPU too. It can be left out only where that shifts no other index. */
static void drop_trailing_set_aside(struct cards *cards)
{
    while (cards->gpu_count && cards->of_gpu[cards->gpu_count - 1] != UNKNOWN_DEVICE &&
           is_set_aside(cards, cards->of_gpu[cards->gpu_count - 1]))
        cards->gpu_count--;
}

static void give_indexes_to_devices(const struct cards *cards)
{
    bool some_hidden = false;
    for (size_t gpu = 0; gpu < cards->gpu_count; gpu++) {
        if (cards->of_gpu[gpu] == UNKNOWN_DEVICE) {
            some_hidden = true;
            continue;
        }
        struct device_traits *traits = &cards->traits[cards->of_gpu[gpu]];
        if (!traits->gpu_end)
            traits->first_gpu = (uint16_t)gpu;
        traits->gpu_end = (uint16_t)(gpu + 1);
    }
    for (size_t i = 0; i < cards->count; i++) {
        if (cards->list[i].kind != TOPOIDX_GPU || cards->traits[i].gpu_end ||
            is_set_aside(cards, i))
            continue;
        bool may_have_one =
            !cards->gpu_count || (some_hidden && cards->list[i].vendor_id == VENDOR_AMD);
        cards->traits[i].flags |= may_have_one ? DEVICE_GPUS_UNKNOWN : DEVICE_SET_ASIDE;
    }
}

int tix_index_gpus(struct cards *cards)
{
    set_aside(cards);
    TRY(list_nvidia_gpus(cards));
    if (!cards->gpu_count)
        TRY(tix_amd_gpus_from_kfd(cards));
    if (!cards->gpu_count)
        TRY(tix_amd_gpus_from_names(cards));
    drop_trailing_set_aside(cards);
    give_indexes_to_devices(cards);
    return 0;
}
