/* A rank finds what it shares with a peer, and its GPU and card: runtime [PEER_PID [LOCAL_RANK]] */
#include <stdio.h>
#include <stdlib.h>
#include <topoidx.h>

static int open_with_devices(topoidx_t **machine)
{
    topoidx_options_t *options = topoidx_options_new();
    int result = options ? topoidx_options_set_devices(options, true) : TOPOIDX_ENOMEM;
    if (result == 0)
        result = topoidx_open(machine, options);
    topoidx_options_free(options);
    return result;
}

static int print_locality(const topoidx_t *machine, const topoidx_set_t *mine, pid_t peer)
{
    topoidx_set_t *theirs = topoidx_set_new();
    int locality = theirs ? topoidx_get_binding(peer, 0, theirs) : TOPOIDX_ENOMEM;
    /* An unbound process touches every cache, but cannot count on any: pass NULL for it. */
    if (locality == 0)
        locality = topoidx_locality(machine, topoidx_is_bound(machine, mine) ? mine : NULL,
                                    topoidx_is_bound(machine, theirs) ? theirs : NULL);
    topoidx_set_free(theirs);
    if (locality < 0)
        return locality;
    fputs("shared: node", stdout);
    for (topoidx_level_t level = TOPOIDX_NUMA; level >= TOPOIDX_PU; level--)
        if (topoidx_shares(locality, level))
            printf(" %s", topoidx_level_name(level));
    putchar('\n');
    return 0;
}

/* An address names a device in every job and container, which an index does not. */
static int print_device(const topoidx_t *machine, const char *role, int device)
{
    char address[32] = "none";
    if (device < 0 && device != TOPOIDX_ENOTFOUND)
        return device;
    if (device >= 0)
        topoidx_device_address(machine, device, address, sizeof address);
    printf("%s: %s\n", role, address);
    return 0;
}

/* Of the fabric cards that tie for nearest to a GPU, the one whose turn it is. */
static int card_beside(const topoidx_t *machine, int gpu, unsigned turn)
{
    static int cards[TOPOIDX_MAX_PUS], ranks[TOPOIDX_MAX_PUS];
    int count =
        topoidx_devices_near_device(machine, TOPOIDX_FABRIC, gpu, cards, ranks, TOPOIDX_MAX_PUS);
    if (count < 0)
        return count;
    int ties = 1;
    while (ties < count && ranks[ties] == 0)
        ties++;
    return cards[turn % (unsigned)ties];
}

static int print_devices(const topoidx_t *machine, const topoidx_set_t *mine, unsigned local_rank)
{
    int gpu = topoidx_nearest_device(machine, TOPOIDX_GPU, mine, local_rank);
    int result = print_device(machine, "gpu", gpu);
    if (result < 0)
        return result;
    int card = topoidx_nearest_device(machine, TOPOIDX_FABRIC, mine, local_rank);
    if (card >= 0 && gpu >= 0)
        card = card_beside(machine, gpu, local_rank);
    if (card == TOPOIDX_ENOTFOUND)
        card = topoidx_nearest_device(machine, TOPOIDX_NIC, mine, local_rank);
    return print_device(machine, "card", card);
}

int main(int argc, char **argv)
{
    topoidx_t *machine = NULL;
    topoidx_set_t *mine = topoidx_set_new();
    int result = mine ? open_with_devices(&machine) : TOPOIDX_ENOMEM;
    if (result == 0)
        result = topoidx_get_binding(0, 0, mine);
    if (result == 0)
        result = print_locality(machine, mine, argc > 1 ? (pid_t)strtol(argv[1], NULL, 10) : 0);
    if (result == 0)
        result = print_devices(machine, mine, argc > 2 ? (unsigned)strtoul(argv[2], NULL, 10) : 0);
    if (result < 0)
        fprintf(stderr, "%s\n", topoidx_last_error());
    topoidx_set_free(mine);
    topoidx_close(machine);
    return result < 0;
}
