/* Usage: placed VARIABLE. Prints the rank in that variable, and the CPUs of each OpenMP thread. */
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    const char *rank = argc == 2 ? getenv(argv[1]) : nullptr;
    if (!rank)
        return 2;
#pragma omp parallel
#pragma omp critical
    {
        cpu_set_t cpus = {};
        sched_getaffinity(0, sizeof cpus, &cpus);
        fputs(rank, stdout);
        for (int cpu = 0, count = 0; cpu < CPU_SETSIZE; cpu++)
            if (CPU_ISSET(cpu, &cpus))
                printf("%c%d", count++ ? ',' : ' ', cpu);
        putchar('\n');
    }
}
