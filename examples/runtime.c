/* A runtime compares its own binding with that of another process: runtime PID */
#include <stdio.h>
#include <stdlib.h>
#include <topoidx.h>

static int locality_to(const topoidx_t *machine, pid_t peer)
{
    topoidx_set_t *mine = topoidx_set_new(), *theirs = topoidx_set_new();
    int result = mine && theirs ? topoidx_get_binding(0, 0, mine) : TOPOIDX_ENOMEM;
    if (result == 0)
        result = topoidx_get_binding(peer, 0, theirs);
    /* An unbound process touches every cache, but cannot count on any: pass NULL for it. */
    if (result == 0)
        result = topoidx_locality(machine, topoidx_is_bound(machine, mine) ? mine : NULL,
                                  topoidx_is_bound(machine, theirs) ? theirs : NULL);
    topoidx_set_free(mine);
    topoidx_set_free(theirs);
    return result;
}

int main(int argc, char **argv)
{
    topoidx_t *machine = NULL;
    int locality = topoidx_open(&machine, NULL);
    if (locality == 0)
        locality = locality_to(machine, argc > 1 ? (pid_t)strtol(argv[1], NULL, 10) : 0);
    topoidx_close(machine);
    if (locality < 0) {
        fprintf(stderr, "%s\n", topoidx_last_error());
        return 1;
    }
    fputs("shared: node", stdout);
    for (topoidx_level_t level = TOPOIDX_NUMA; level >= TOPOIDX_PU; level--)
        if (topoidx_shares(locality, level))
            printf(" %s", topoidx_level_name(level));
    putchar('\n');
    return 0;
}
