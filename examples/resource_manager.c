/* Turns the abstract cores of an allocation into a binding. Usage: resource_manager 0-1 */
#define _GNU_SOURCE
#include <sched.h>
#include <stdio.h>
#include <topoidx.h>

static int cores_to_cpu_set(const topoidx_t *machine, const char *cores, cpu_set_t *cpus)
{
    topoidx_set_t *set = topoidx_set_new();
    int result = set ? topoidx_set_parse(set, cores, TOPOIDX_LIST) : TOPOIDX_ENOMEM;
    if (result == 0)
        result = topoidx_translate_set(machine, TOPOIDX_ABSTRACT | TOPOIDX_CORE, set,
                                       TOPOIDX_PHYSICAL, set, 0);
    if (result == 0)
        result = topoidx_set_to_cpu_set(set, cpus, sizeof *cpus);
    topoidx_set_free(set);
    return result;
}

int main(int argc, char **argv)
{
    const char *cores = argc > 1 ? argv[1] : "0";
    topoidx_t *machine = NULL;
    cpu_set_t cpus = {0};
    if (topoidx_open(&machine, NULL) < 0 || cores_to_cpu_set(machine, cores, &cpus) < 0) {
        fprintf(stderr, "%s\n", topoidx_last_error());
        topoidx_close(machine);
        return 1;
    }
    topoidx_close(machine);

    /* Here it would call sched_setaffinity(task, sizeof cpus, &cpus). */
    printf("cores %s are CPUs", cores);
    for (int cpu = 0; cpu < CPU_SETSIZE; cpu++)
        if (CPU_ISSET(cpu, &cpus))
            printf(" %d", cpu);
    putchar('\n');
    return 0;
}
