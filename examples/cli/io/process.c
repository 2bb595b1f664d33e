#include "io/process.h"

#include <stdcountof.h>
#include <stdio.h>
#include <string.h>

#include "io/environment.h"
#include "io/messages.h"
#include "io/sets.h"

/* The variables by which hwloc takes another machine for this one. */
static const char *const stand_ins[] = {"HWLOC_SYNTHETIC", "HWLOC_XMLFILE", "HWLOC_FSROOT",
                                        "HWLOC_CPUID_PATH"};

static topoidx_t *open_real_machine(void)
{
    char *values[countof(stand_ins)];
    for (size_t i = 0; i < countof(stand_ins); i++) {
        const char *value = getenv(stand_ins[i]);
        values[i] = value ? must_have(strdup(value)) : nullptr;
        unsetenv(stand_ins[i]);
    }
    topoidx_t *real = nullptr;
    must(topoidx_open(&real, nullptr));
    for (size_t i = 0; i < countof(stand_ins); i++) {
        if (values[i])
            setenv(stand_ins[i], values[i], 1);
        free(values[i]);
    }
    return real;
}

static void compare_machines(const topoidx_t *t, const topoidx_t *real)
{
    static const topoidx_level_t levels[] = {TOPOIDX_CORE, TOPOIDX_SOCKET, TOPOIDX_HOME_NUMA};
    AUTO_SET online = new_set();
    AUTO_SET real_online = new_set();
    must(topoidx_get_online(t, online));
    must(topoidx_get_online(real, real_online));
    AUTO_FREE char *real_list = must_have(strdup(text_of(real_online, TOPOIDX_LIST)));
    if (!topoidx_set_equals(online, real_online))
        die("the source is not the machine that the process runs on: it has CPUs %s, and this one "
            "%s",
            text_of(online, TOPOIDX_LIST), real_list);
    for (size_t i = 0; i < countof(levels); i++) {
        topoidx_space_t space = TOPOIDX_LOGICAL | levels[i];
        for (int pu = -1; (pu = topoidx_set_next(online, pu)) >= 0;)
            if (topoidx_translate(t, TOPOIDX_PHYSICAL, pu, space) !=
                topoidx_translate(real, TOPOIDX_PHYSICAL, pu, space))
                die("the source is not the machine that the process runs on: it has CPU %d in "
                    "another %s",
                    pu, topoidx_level_name(levels[i]));
    }
}

void require_this_machine(const topoidx_t *t, const struct arguments *arguments)
{
    bool in_doubt = arguments->source;
    for (size_t i = 0; i < countof(stand_ins); i++)
        in_doubt |= !!variable(stand_ins[i]);
    if (!in_doubt)
        return;
    topoidx_t *real = open_real_machine();
    compare_machines(t, real);
    topoidx_close(real);
}

char *line_of(const char *prefix, const char *path)
{
    char *line = nullptr, *found = nullptr;
    FILE *file = fopen(path, "re");
    for (size_t size; file && !found && getline(&line, &size, file) > 0;)
        if (!strncmp(line, prefix, strlen(prefix)))
            found = must_have(strndup(line + strlen(prefix), strcspn(line + strlen(prefix), "\n")));
    free(line);
    if (file)
        fclose(file);
    return found;
}

pid_t process_of(pid_t id)
{
    AUTO_FREE char *path = printable("/proc/%d/status", id);
    AUTO_FREE char *process = line_of("Tgid:", path);
    if (!process)
        die("no process %d", id);
    return (pid_t)strtol(process, nullptr, 10);
}

void read_binding(pid_t id, topoidx_set_t *out)
{
    must(topoidx_get_binding(id, !id || process_of(id) == id ? 0 : TOPOIDX_THREAD, out));
}
