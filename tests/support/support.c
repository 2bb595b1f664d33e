#include "support.h"

#include <ftw.h>
#include <glob.h>
#include <hwloc.h>
#include <unistd.h>

const topoidx_space_t all_spaces[SPACE_COUNT] = {L,
                                                 L | TOPOIDX_CORE,
                                                 L | TOPOIDX_L1,
                                                 L | TOPOIDX_L2,
                                                 L | TOPOIDX_L3,
                                                 L | TOPOIDX_SOCKET,
                                                 L | TOPOIDX_NUMA,
                                                 L | TOPOIDX_HOME_NUMA,
                                                 L | TOPOIDX_DIE,
                                                 L | TOPOIDX_BOARD,
                                                 P,
                                                 A,
                                                 A | TOPOIDX_CORE,
                                                 A | TOPOIDX_SOCKET,
                                                 A | TOPOIDX_BOARD,
                                                 V,
                                                 V | TOPOIDX_CORE,
                                                 P | TOPOIDX_CORE,
                                                 P | TOPOIDX_SOCKET,
                                                 P | TOPOIDX_NUMA,
                                                 P | TOPOIDX_HOME_NUMA};

enum owned_kind {
    MEMORY,
    SET,
    OPTIONS,
    INDEX
};

static struct owned {
    struct owned *next;
    enum owned_kind kind;
    void *object;
} *owned;

static const char *scratch;

static void *own(enum owned_kind kind, void *object)
{
    struct owned *entry = malloc(sizeof *entry);
    if (!entry || !object)
        abort();
    *entry = (struct owned){owned, kind, object};
    owned = entry;
    return object;
}

static void release_down_to(const struct owned *mark)
{
    while (owned != mark) {
        struct owned *entry = owned;
        owned = entry->next;
        if (entry->kind == SET)
            topoidx_set_free(entry->object);
        else if (entry->kind == OPTIONS)
            topoidx_options_free(entry->object);
        else if (entry->kind == INDEX)
            topoidx_close(entry->object);
        else
            free(entry->object);
        free(entry);
    }
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

int tidy(void **state)
{
    (void)state;
    int result = scratch ? nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS) : 0;
    scratch = nullptr;
    release_down_to(nullptr);
    unsetenv("HWLOC_XMLFILE");
    unsetenv("HWLOC_SYNTHETIC");
    unsetenv("HWLOC_FSROOT");
    setenv("TOPOIDX_SNAPSHOT", "", 1);
    return result;
}

int check_ok(int result, const char *call, const char *file, int line)
{
    if (result < 0) {
        print_error("%s: %s\n", call, topoidx_last_error());
        _fail(file, line);
    }
    return result;
}

void check_fails(int result, int code, const char *words, const char *file, int line)
{
    if (result != code || !strstr(topoidx_last_error(), words)) {
        print_error("expected %d with \"%s\", but got %d with \"%s\"\n", code, words, result,
                    topoidx_last_error());
        _fail(file, line);
    }
}

topoidx_set_t *set_of(const char *list)
{
    topoidx_set_t *set = own(SET, topoidx_set_new());
    assert_ok(topoidx_set_parse(set, list, TOPOIDX_LIST));
    return set;
}

const char *list_of(const topoidx_set_t *set)
{
    size_t size = (size_t)assert_ok(topoidx_set_format(set, TOPOIDX_LIST, nullptr, 0)) + 1;
    char *list = own(MEMORY, malloc(size));
    assert_ok(topoidx_set_format(set, TOPOIDX_LIST, list, size));
    return list;
}

topoidx_options_t *new_options(void)
{
    return own(OPTIONS, topoidx_options_new());
}

topoidx_t *keep(topoidx_t *t)
{
    return own(INDEX, t);
}

char *text(const char *format, ...)
{
    char *result;
    va_list values;
    va_start(values, format);
    int length = vasprintf(&result, format, values);
    va_end(values);
    return own(MEMORY, length < 0 ? nullptr : result);
}

char *read_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    fseek(file, 0, SEEK_END);
    *size = (size_t)ftell(file);
    assert_int_equal(fseek(file, 0, SEEK_SET), 0);
    char *data = own(MEMORY, calloc(*size + 1, 1));
    assert_int_equal(fread(data, 1, *size, file), *size);
    fclose(file);
    return data;
}

void *snapshot_of(const topoidx_t *t, size_t *size)
{
    *size = (size_t)assert_ok(topoidx_save_buffer(t, nullptr, 0));
    void *snapshot = own(MEMORY, malloc(*size));
    assert_int_equal(topoidx_save_buffer(t, snapshot, *size), *size);
    return snapshot;
}

const char *scratch_folder(void)
{
    if (!scratch)
        scratch =
            mkdtemp(text("%s/topoidx-test-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : P_tmpdir));
    assert_non_null(scratch);
    return scratch;
}

const char *write_scratch(const char *name, const void *data, size_t size)
{
    char *path = text("%s/%s", scratch_folder(), name);
    for (char *slash = path + strlen(scratch); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    assert_int_equal(fwrite(data, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return path;
}

const char *machine_path(const char *name)
{
    return name[0] == '/' ? name : text("%s/machines/%s", TESTS_FOLDER, name);
}

topoidx_t *open_machine(const char *name, const topoidx_options_t *options)
{
    topoidx_t *t = nullptr;
    assert_ok(strchr(name, '.') ? topoidx_open_file(&t, machine_path(name), options)
                                : topoidx_open_synthetic(&t, name, options));
    return keep(t);
}

const char *translated(const topoidx_t *t, topoidx_space_t from, const char *list,
                       topoidx_space_t to, unsigned flags)
{
    topoidx_set_t *set = set_of(list);
    assert_ok(topoidx_translate_set(t, from, set, to, set, flags));
    return list_of(set);
}

const char *layout_of(const topoidx_t *t)
{
    int figures[TOPOIDX_LAYOUT_EVEN + 1];
    for (topoidx_layout_t i = 0; i <= TOPOIDX_LAYOUT_EVEN; i++)
        figures[i] = assert_ok(topoidx_get_layout(t, i));
    return text("%d %s %dx%dx%dx%d", figures[0], figures[5] ? "=" : "uneven", figures[1],
                figures[2], figures[3], figures[4]);
}

const char *shared_path(const char *name)
{
    const char *path = text("%s/%s", SHARED_FOLDER, name);
    if (access(path, R_OK) < 0) {
        print_message("left out: there is no %s\n", path);
        skip();
    }
    return path;
}

void for_each_recorded(void (*check)(const char *path))
{
    glob_t found;
    assert_int_equal(glob(text("%s/*.v2.xml", shared_path("machines")), 0, nullptr, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const struct owned *mark = owned;
        size_t size;
        char *path = text("%s", found.gl_pathv[i]);
        if (HWLOC_API_VERSION < 0x20000 ||
            (HWLOC_API_VERSION < 0x20100 && strstr(read_file(path, &size), "type=\"Die\"")))
            path[strlen(path) - strlen("2.xml")] = '1';
        check(path);
        release_down_to(mark);
    }
    globfree(&found);
}
