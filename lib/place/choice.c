#include "place/choice.h"

int tix_open_choice(struct scratch *scratch, size_t cores, struct choice *choice)
{
    uint16_t *room;
    TAKE(scratch, room, 4 * (cores + 1));
    *choice = (struct choice){.chosen = room,
                              .bins = room + (cores + 1),
                              .before = room + 2 * (cores + 1),
                              .end_of_size = room + 3 * (cores + 1)};
    return 0;
}

/* A counting sort, so that the time stays linear. */
static void sort_bins(struct choice *choice, const uint16_t *bins, const uint16_t *sizes)
{
    uint16_t *next = choice->end_of_size;
    size_t largest = 0;
    for (size_t i = 0; i < choice->bin_count; i++)
        largest = sizes[bins[i]] > largest ? sizes[bins[i]] : largest;
    memset(next, 0, (largest + 1) * sizeof *next);
    for (size_t i = 0; i < choice->bin_count; i++)
        next[sizes[bins[i]]]++;
    for (size_t size = largest, place = 0; size; size--) {
        size_t count = next[size];
        next[size] = (uint16_t)place;
        place += count;
    }
    for (size_t i = 0; i < choice->bin_count; i++)
        choice->bins[next[sizes[bins[i]]]++] = bins[i];
}

static size_t cores_from(const struct choice *choice, size_t place, size_t count)
{
    return (size_t)(choice->before[place + count] - choice->before[place]);
}

void tix_first_choice(struct choice *choice, const uint16_t *bins, size_t count,
                      const uint16_t *sizes, size_t need)
{
    choice->bin_count = count;
    choice->need = need;
    choice->length = choice->work = 0;
    sort_bins(choice, bins, sizes);
    choice->before[0] = 0;
    for (size_t place = 0; place < count; place++) {
        choice->before[place + 1] = choice->before[place] + sizes[choice->bins[place]];
        if (choice->before[place] < need)
            choice->chosen[choice->length++] = (uint16_t)place;
    }
    choice->cores = choice->before[choice->length];
}

bool tix_next_choice(struct choice *choice, bool sizes_only)
{
    size_t kept = choice->cores;
    for (size_t moved = 1; moved <= choice->length; moved++) {
        uint16_t *chosen = choice->chosen + choice->length - moved;
        size_t size = cores_from(choice, *chosen, 1);
        size_t place = sizes_only ? choice->end_of_size[size] : *chosen + 1U;
        kept -= size;
        choice->work++;
        if (place + moved <= choice->bin_count &&
            kept + cores_from(choice, place, moved) >= choice->need) {
            for (size_t i = 0; i < moved; i++)
                chosen[i] = (uint16_t)(place + i);
            choice->cores = kept + cores_from(choice, place, moved);
            return true;
        }
    }
    return false;
}
