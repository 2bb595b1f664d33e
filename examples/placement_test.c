/* A test checks where a launcher puts four ranks, on a machine that the tester does not have. */
#include <stdio.h>
#include <topoidx.h>

#define RANKS 4

/* Two sockets of two NUMA nodes, where P# alternates between the sockets. */
static const char description[] =
    "pack:2 numa:2 core:4 pu:1(indexes=0,2,4,6,8,10,12,14,1,3,5,7,9,11,13,15)";

/* Returns how many NUMA nodes hold a whole rank. */
static int nodes_used(const topoidx_t *machine, const char *const bindings[RANKS])
{
    topoidx_set_t *sets[RANKS];
    int result = 0, colors[RANKS];
    for (int rank = 0; rank < RANKS; rank++)
        if (!(sets[rank] = topoidx_set_new()) ||
            topoidx_set_parse(sets[rank], bindings[rank], TOPOIDX_LIST) < 0)
            result = -1;
    if (result == 0)
        result =
            topoidx_split(machine, TOPOIDX_NUMA, (const topoidx_set_t *const *)sets, RANKS, colors);
    for (int rank = 0; rank < RANKS; rank++)
        topoidx_set_free(sets[rank]);
    return result;
}

int main(void)
{
    static const char *const in_blocks[RANKS] = {"0-3", "4-7", "8-11", "12-15"};
    static const char *const by_node[RANKS] = {"0,2,4,6", "8,10,12,14", "1,3,5,7", "9,11,13,15"};
    topoidx_t *machine;
    if (topoidx_open_synthetic(&machine, description, NULL) < 0) {
        fprintf(stderr, "%s\n", topoidx_last_error());
        return 1;
    }
    int naive = nodes_used(machine, in_blocks), right = nodes_used(machine, by_node);
    topoidx_close(machine);
    printf("ranks with a node of their own: %d in blocks of P#, %d by node\n", naive, right);
    return right == RANKS ? 0 : 1;
}
