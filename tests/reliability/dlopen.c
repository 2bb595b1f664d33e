/* Loads and unloads the library as a plug-in host does. It is not linked to it. */
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <topoidx.h>

#define FIND(name) ((typeof(&(name)))dlsym(library, #name))

static bool use(void *library)
{
    topoidx_t *t;
    if (FIND(topoidx_open)(&t, nullptr) < 0)
        return false;
    bool works =
        FIND(topoidx_count)(t, TOPOIDX_LOGICAL) > 0 &&
        FIND(topoidx_translate)(t, TOPOIDX_LOGICAL, TOPOIDX_MAX_ID, TOPOIDX_PHYSICAL) < 0 &&
        strstr(FIND(topoidx_last_error)(), "65535");
    FIND(topoidx_close)(t);
    return works;
}

int main(int argc, char **argv)
{
    for (int round = 0; argc == 2 && round < 20; round++) {
        void *library = dlopen(argv[1], RTLD_NOW);
        if (!library || !use(library) || dlclose(library) != 0 ||
            dlopen(argv[1], RTLD_NOW | RTLD_NOLOAD)) {
            fprintf(stderr, "round %d: the library did not load, answer or unload\n", round);
            return 1;
        }
    }
    return argc != 2;
}
