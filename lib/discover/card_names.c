/* The names that the system and the drivers give to devices. */
#include <stdio.h>
#include <string.h>

#include "base/ascii.h"
#include "discover/cards.h"

/* More names than a real device has. It keeps the search for repeats linear on any XML. */
static constexpr uint32_t MOST_COMPARED = 64;

/* Names are gathered twice: to make room while `text` is NULL, then to copy them. */
struct names {
    char *text;
    uint32_t *start;
    uint32_t count, bytes;
    uint32_t first; /* of the device at hand */
};

static bool is_repeat(const struct names *names, const char *name)
{
    for (uint32_t i = names->first; i < names->count && i < names->first + MOST_COMPARED; i++)
        if (!strcmp(names->text + names->start[i], name))
            return true;
    return false;
}

/* Names go into config files and terminals, so anything but visible ASCII becomes '?'. */
static void add_name(struct names *names, const char *prefix, const char *name, size_t length)
{
    size_t total = strlen(prefix) + length;
    if (!length || total > TOPOIDX_MAX_NAME)
        return;
    if (names->text) {
        char *copy = names->text + names->bytes;
        snprintf(copy, total + 1, "%s%.*s", prefix, (int)length, name);
        for (char *at = copy; *at; at++)
            if (!is_visible(*at))
                *at = '?';
        if (is_repeat(names, copy))
            return;
        names->start[names->count] = names->bytes;
    }
    names->count++;
    names->bytes += (uint32_t)total + 1;
}

/* Drivers give zeros for a UUID that they do not know. */
static bool add_uuid(struct names *names, const char *uuid, size_t length)
{
    bool is_real = strspn(uuid, "GPU-0x") < length;
    if (is_real)
        add_name(names, "", uuid, length);
    return is_real;
}

static void add_uuid_of(struct names *names, hwloc_obj_t os_device, const char *key)
{
    const char *uuid = hwloc_obj_get_info_by_name(os_device, key);
    if (uuid)
        add_uuid(names, uuid, strlen(uuid));
}

const char *tix_nvidia_field(const struct card *card, const char *label)
{
    const char *at = card->information ? strstr(card->information, label) : nullptr;
    return at ? at + strlen(label) + strspn(at + strlen(label), " \t") : "";
}

/* 0 if the word has other characters: a GPU that is asleep shows question marks. */
static size_t length_of_word(const char *word, const char *allowed)
{
    size_t length = strspn(word, allowed);
    return !word[length] || is_blank(word[length]) ? length : 0;
}

/* hwloc finds only the first partition's render node below the device. */
static void add_render_nodes(struct names *names, const struct cards *cards, size_t device)
{
    const struct device_traits *traits = &cards->traits[device];
    for (size_t gpu = traits->first_gpu; cards->render_minors && gpu < traits->gpu_end; gpu++) {
        char minor[16];
        int length = snprintf(minor, sizeof minor, "%u", cards->render_minors[gpu]);
        if (cards->of_gpu[gpu] == device && cards->render_minors[gpu])
            add_name(names, "renderD", minor, (size_t)length);
    }
}

static void add_names(struct names *names, const struct cards *cards, size_t device)
{
    const char *minor = tix_nvidia_field(&cards->cards[device], "Device Minor:");
    const char *uuid = tix_nvidia_field(&cards->cards[device], "GPU UUID:");
    names->first = names->count;
    add_name(names, "nvidia", minor, length_of_word(minor, DIGITS));
    bool has_uuid = add_uuid(names, uuid, length_of_word(uuid, "GPU-" HEX_DIGITS));
    add_render_nodes(names, cards, device);
    for (hwloc_obj_t child = nullptr; (child = next_os_device(cards, device, child));) {
        if (child->name)
            add_name(names, "", child->name, strlen(child->name));
        if (!has_uuid)
            add_uuid_of(names, child, "NVIDIAUUID");
        add_uuid_of(names, child, "AMDUUID");
        add_uuid_of(names, child, "LevelZeroUUID");
    }
}

int tix_name_devices(const struct cards *cards, struct devices *devices)
{
    struct arena *arena = cards->survey->discovery->arena;
    struct names room = {}, names = {};
    for (size_t i = 0; i < cards->count; i++)
        add_names(&room, cards, i);
    ALLOCATE(arena, names.text, room.bytes);
    ALLOCATE(arena, names.start, room.count);
    for (size_t i = 0; i < cards->count; i++) {
        add_names(&names, cards, i);
        cards->list[i].first_name = names.first;
        cards->list[i].name_count = names.count - names.first;
    }
    devices->names = names.text;
    devices->name_start = names.start;
    devices->name_count = names.count;
    devices->name_bytes = names.bytes;
    return 0;
}
