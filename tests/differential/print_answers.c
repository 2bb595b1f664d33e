/* Prints all that an index knows, one aspect a line, for across_hwlocs.sh to compare. */
#include <stdio.h>
#include <topoidx.h>

static const char *list_of(const topoidx_set_t *set)
{
    static char text[TOPOIDX_MAX_TEXT];
    return topoidx_set_format(set, TOPOIDX_LIST, text, sizeof text) < 0 ? "?" : text;
}

static void print_objects(const topoidx_t *t, topoidx_space_t space, topoidx_set_t *set)
{
    for (int id = 0; id < topoidx_count(t, space); id++) {
        topoidx_set_clear(set);
        topoidx_set_add(set, id);
        topoidx_translate_set(t, space, set, TOPOIDX_PHYSICAL, set, 0);
        printf(" [%s]", list_of(set));
    }
}

static void print_devices(const topoidx_t *t, topoidx_set_t *set)
{
    fputs("devices", stdout);
    for (int device = 0; device < topoidx_device_count(t); device++) {
        char address[32];
        topoidx_device_address(t, device, address, sizeof address);
        topoidx_device_cpus(t, device, set);
        printf(" %s %d [%s]", address, topoidx_device_kind(t, device), list_of(set));
    }
    fputs("\ndistances", stdout);
    for (int device = 0; device < topoidx_device_count(t); device++) {
        for (int pu = 0, least = 0, greatest = 0; pu < topoidx_count(t, TOPOIDX_LOGICAL); pu++) {
            topoidx_set_clear(set);
            topoidx_set_add(set, topoidx_translate(t, TOPOIDX_LOGICAL, pu, TOPOIDX_PHYSICAL));
            topoidx_device_distance(t, device, set, &least, &greatest);
            printf(" %d-%d", least, greatest);
        }
    }
    putchar('\n');
}

static void print_links(const topoidx_t *t, topoidx_set_t *set)
{
    int count = topoidx_device_count(t);
    printf("gpus %d", topoidx_gpu_count(t));
    for (int device = 0; device < count; device++)
        printf(" [%s]", topoidx_device_gpus(t, device, set) < 0 ? "?" : list_of(set));
    fputs("\nlinks", stdout);
    for (int device = 0; device < count; device++)
        printf(" %d:%d", topoidx_device_is_fabric(t, device), topoidx_device_link_speed(t, device));
    fputs("\npaths", stdout);
    for (int pair = 0; pair < count * count; pair++)
        printf(" %d", topoidx_device_path(t, pair / count, pair % count));
    putchar('\n');
}

static void print_nodes_and_kinds(const topoidx_t *t, topoidx_set_t *set)
{
    topoidx_get_ids(t, TOPOIDX_PHYSICAL | TOPOIDX_NUMA, set);
    fputs("memory", stdout);
    for (int node = -1; (node = topoidx_set_next(set, node)) >= 0;) {
        uint64_t bytes = 0;
        int result = topoidx_numa_memory(t, node, &bytes);
        printf(" %d:%ju", result, (uintmax_t)bytes);
    }
    fputs("\nnode-distances", stdout);
    for (int from = -1; (from = topoidx_set_next(set, from)) >= 0;)
        for (int to = -1; (to = topoidx_set_next(set, to)) >= 0;)
            printf(" %d", topoidx_numa_distance(t, from, to));
    printf("\nallowed-nodes [%s]", topoidx_get_allowed_nodes(t, set) < 0 ? "?" : list_of(set));
    printf("\nkinds %d", topoidx_cpu_kind_count(t));
    for (int kind = 0; topoidx_cpu_kind_cpus(t, kind, set) == 0; kind++)
        printf(" [%s]", list_of(set));
    putchar('\n');
}

static void print_answers(const topoidx_t *t, topoidx_set_t *set)
{
    for (topoidx_level_t level = TOPOIDX_PU; level <= TOPOIDX_BOARD; level++) {
        if (level == TOPOIDX_HOME_NUMA)
            continue;
        fputs(topoidx_level_name(level), stdout);
        print_objects(t, TOPOIDX_LOGICAL | level, set);
        for (int id = 0; id < topoidx_count(t, TOPOIDX_PHYSICAL | level); id++)
            printf(" %d",
                   topoidx_translate(t, TOPOIDX_LOGICAL | level, id, TOPOIDX_PHYSICAL | level));
        putchar('\n');
    }
    fputs("home-numa", stdout);
    topoidx_get_online(t, set);
    for (int pu = -1; (pu = topoidx_set_next(set, pu)) >= 0;)
        printf(" %d",
               topoidx_translate(t, TOPOIDX_PHYSICAL, pu, TOPOIDX_PHYSICAL | TOPOIDX_HOME_NUMA));
    fputs("\nabstract", stdout);
    print_objects(t, TOPOIDX_ABSTRACT, set);
    print_objects(t, TOPOIDX_ABSTRACT | TOPOIDX_SOCKET, set);
    fputs("\nvisible", stdout);
    print_objects(t, TOPOIDX_VISIBLE, set);
    putchar('\n');
    print_devices(t, set);
    print_links(t, set);
    print_nodes_and_kinds(t, set);
}

/* print_answers FILE [SNAPSHOT]: exits with 3 where the linked hwloc is too old for the file. */
int main(int argc, char **argv)
{
    topoidx_t *t = nullptr;
    topoidx_set_t *set = topoidx_set_new();
    topoidx_options_t *options = topoidx_options_new();
    topoidx_options_set_devices(options, true);
    topoidx_options_set_partial(options, true);
    int result = topoidx_open_file(&t, argv[1], options);
    if (result == 0 && argc > 2)
        result = topoidx_save(t, argv[2]);
    if (result == 0)
        print_answers(t, set);
    else if (result != TOPOIDX_EUNSUPPORTED)
        fprintf(stderr, "%s\n", topoidx_last_error());
    topoidx_close(t);
    topoidx_options_free(options);
    topoidx_set_free(set);
    return result == TOPOIDX_EUNSUPPORTED ? 3 : result < 0;
}
