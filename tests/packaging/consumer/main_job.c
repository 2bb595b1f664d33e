/* Translates logical PU 20, and prints its locality to itself. */
#include <stdio.h>
#include <topoidx.h>

int main(void)
{
    topoidx_t *t;
    if (topoidx_version() != TOPOIDX_VERSION || topoidx_open(&t, NULL) < 0)
        return 1;
    int pu = topoidx_translate(t, TOPOIDX_LOGICAL, 20, TOPOIDX_PHYSICAL);
    topoidx_set_t *set = topoidx_set_new();
    topoidx_set_add(set, pu);
    printf("P#%d abstract core %d locality %#x\n", pu,
           topoidx_translate(t, TOPOIDX_PHYSICAL, pu, TOPOIDX_ABSTRACT | TOPOIDX_CORE),
           (unsigned)topoidx_locality(t, set, set));
    topoidx_set_free(set);
    topoidx_close(t);
    return 0;
}
