#include "discover/system.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "set/set.h"

/* Declares `full` in a function of this file, or returns from it where there is no root. */
#define LOCATE(system, path)                                                                       \
    if (!(system).root)                                                                            \
        return 0;                                                                                  \
    char full[PATH_MAX];                                                                           \
    va_list arguments;                                                                             \
    va_start(arguments, path);                                                                     \
    int located = locate(full, (system).root, path, arguments);                                    \
    va_end(arguments);                                                                             \
    TRY(located)

[[gnu::format(printf, 3, 0)]] static int locate(char *full, const char *root, const char *path,
                                                va_list arguments)
{
    size_t length = (size_t)snprintf(full, PATH_MAX, "%s", root);
    if (length < PATH_MAX)
        length += (size_t)vsnprintf(full + length, PATH_MAX - length, path, arguments);
    errno = ENAMETOOLONG;
    return length < PATH_MAX ? 0 : FAIL(TOPOIDX_EIO, "%.200s...: %m", root);
}

/* Judges the system call that has just failed. */
static int absent_or_unreadable(const char *full)
{
    int cause = errno;
    if (cause == ENOENT || cause == ENOTDIR)
        return 0;
    int result = FAIL(cause == ENOMEM ? TOPOIDX_ENOMEM : TOPOIDX_EIO, "cannot read %s: %m", full);
    errno = cause;
    return result;
}

static int keep(struct arena *arena, const char *bytes, size_t size, const char **text)
{
    char *copy;
    ALLOCATE(arena, copy, size + 1);
    *text = memcpy(copy, bytes, size);
    return 0;
}

static int read_text(struct arena *arena, const char *full, const char **text)
{
    char *content;
    size_t size;
    errno = 0;
    int result = tix_read_file(full, &content, &size);
    if (result == TOPOIDX_EIO && errno)
        return absent_or_unreadable(full);
    if (result < 0) {
        tix_name_source(full);
        return result;
    }
    result = keep(arena, content, size, text);
    free(content);
    return result;
}

int tix_system_text(struct system system, const char **text, const char *path, ...)
{
    *text = nullptr;
    LOCATE(system, path);
    return read_text(system.arena, full, text);
}

int tix_system_list(struct system system, uint64_t **words, const char *path, ...)
{
    *words = nullptr;
    LOCATE(system, path);
    const char *list = nullptr;
    TRY(read_text(system.arena, full, &list));
    if (!list)
        return 0;
    ALLOCATE(system.arena, *words, MAX_WORDS);
    topoidx_set_t *set = topoidx_set_new();
    int result = set ? topoidx_set_parse(set, list, TOPOIDX_LIST) : TOPOIDX_ENOMEM;
    if (result == 0)
        memcpy(*words, set->words, set->end * sizeof **words);
    else
        tix_name_source(full);
    topoidx_set_free(set);
    return result;
}

int tix_system_link(struct system system, const char **name, const char *path, ...)
{
    *name = nullptr;
    LOCATE(system, path);
    char target[PATH_MAX] = "";
    if (readlink(full, target, sizeof target - 1) < 0)
        return absent_or_unreadable(full);
    const char *last = basename(target);
    return keep(system.arena, last, strlen(last), name);
}

static int add_name(struct arena *arena, const char *name, struct folder *folder)
{
    if (folder->count && !(folder->count & (folder->count - 1)) /* a power of two: full */) {
        const char **names;
        ALLOCATE(arena, names, 2 * folder->count);
        memcpy((void *)names, (const void *)folder->names, folder->count * sizeof *names);
        folder->names = names;
    }
    return keep(arena, name, strlen(name), &folder->names[folder->count++]);
}

static int compare_names(const void *a, const void *b)
{
    return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

static int list_names(struct arena *arena, DIR *stream, const char *full, struct folder *folder)
{
    ALLOCATE(arena, folder->names, 1);
    for (const struct dirent *entry; errno = 0, entry = readdir(stream);)
        if (entry->d_name[0] != '.')
            TRY(add_name(arena, entry->d_name, folder));
    if (errno)
        return absent_or_unreadable(full);
    qsort((void *)folder->names, folder->count, sizeof *folder->names, compare_names);
    return 0;
}

int tix_system_folder(struct system system, struct folder *folder, const char *path, ...)
{
    *folder = (struct folder){};
    LOCATE(system, path);
    DIR *stream = opendir(full);
    if (!stream)
        return absent_or_unreadable(full);
    int result = list_names(system.arena, stream, full, folder);
    closedir(stream);
    return result;
}
