/*
 * A SPANK plug-in that tells each task where it runs, in TOPOIDX_LOGICAL_IDS, TOPOIDX_ABSTRACT_IDS
 * and TOPOIDX_LOCALITY. The last is empty for a task that is not bound. In plugstack.conf:
 *
 *     optional /path/to/spank_topoidx.so [socket-as=numa|l3] [allow-ecores] [threads-per-core=N]
 */
#include <slurm/spank.h>
#include <stdlib.h>
#include <string.h>
#include <topoidx.h>

SPANK_PLUGIN(topoidx, 1)

static topoidx_t *machine;

static int apply(topoidx_options_t *options, const char *word)
{
    static const char socket_as[] = "socket-as=", threads[] = "threads-per-core=";
    if (!strncmp(word, socket_as, strlen(socket_as)))
        return topoidx_options_set_socket_as(options,
                                             topoidx_level_parse(word + strlen(socket_as)));
    if (!strncmp(word, threads, strlen(threads))) {
        char *end;
        long count = strtol(word + strlen(threads), &end, 10);
        return *end || count < 1 || count > TOPOIDX_MAX_PUS
                   ? -1
                   : topoidx_options_set_threads_per_core(options, (int)count);
    }
    return strcmp(word, "allow-ecores") ? -1 : topoidx_options_set_allow_ecores(options, true);
}

static int complain(void)
{
    slurm_error("topoidx: %s", topoidx_last_error());
    return -1;
}

/* Runs once a step, before the tasks are forked. They inherit the index. */
int slurm_spank_user_init(spank_t spank, int count, char **words)
{
    (void)spank;
    topoidx_options_t *options = topoidx_options_new();
    int result = options ? 0 : complain();
    for (int i = 0; i < count && result == 0; i++)
        if ((result = apply(options, words[i])) < 0)
            slurm_error("topoidx: plugstack.conf has a bad option, \"%s\"", words[i]);
    if (result == 0 && topoidx_open(&machine, options) < 0)
        result = complain();
    topoidx_options_free(options);
    return result;
}

static int describe(spank_t spank, topoidx_set_t *cpus, topoidx_set_t *ids)
{
    static char text[TOPOIDX_MAX_TEXT];
    static const struct {
        const char *name;
        topoidx_space_t space;
    } lists[] = {{"TOPOIDX_LOGICAL_IDS", TOPOIDX_LOGICAL},
                 {"TOPOIDX_ABSTRACT_IDS", TOPOIDX_ABSTRACT}};
    if (topoidx_get_binding(0, 0, cpus) < 0)
        return complain();
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) {
        if (topoidx_translate_set(machine, TOPOIDX_PHYSICAL, cpus, lists[i].space, ids,
                                  TOPOIDX_SKIP_MISSING) < 0 ||
            topoidx_set_format(ids, TOPOIDX_LIST, text, sizeof text) < 0)
            return complain();
        if (spank_setenv(spank, lists[i].name, text, 1) != ESPANK_SUCCESS)
            return -1;
    }
    if (topoidx_locality_string(machine, topoidx_is_bound(machine, cpus) ? cpus : NULL, text,
                                sizeof text) < 0)
        return complain();
    return spank_setenv(spank, "TOPOIDX_LOCALITY", text, 1) == ESPANK_SUCCESS ? 0 : -1;
}

/* Runs in each task, after Slurm has bound it. */
int slurm_spank_task_init(spank_t spank, int count, char **words)
{
    (void)count, (void)words;
    if (!machine)
        return -1;
    topoidx_set_t *cpus = topoidx_set_new(), *ids = topoidx_set_new();
    int result = cpus && ids ? describe(spank, cpus, ids) : complain();
    topoidx_set_free(cpus);
    topoidx_set_free(ids);
    return result;
}

int slurm_spank_exit(spank_t spank, int count, char **words)
{
    (void)spank, (void)count, (void)words;
    topoidx_close(machine);
    machine = NULL;
    return 0;
}
