/* What the C tests share. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdcountof.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>
#include <topoidx.h>

#include "random.h"

#define P           TOPOIDX_PHYSICAL
#define L           TOPOIDX_LOGICAL
#define A           TOPOIDX_ABSTRACT
#define V           TOPOIDX_VISIBLE
#define SPACE_COUNT 21
#define LEVEL_COUNT 10

extern const topoidx_space_t all_spaces[SPACE_COUNT];

#define assert_ok(call) check_ok(call, #call, __FILE__, __LINE__)
int check_ok(int result, const char *call, const char *file, int line);

/* The call fails with this code, and its message holds these words. */
#define assert_fails(call, code, words) check_fails(call, code, words, __FILE__, __LINE__)
void check_fails(int result, int code, const char *words, const char *file, int line);

#define assert_set(set, list) assert_string_equal(list_of(set), list)

/* All that these return lasts until `tidy` runs, after each test. */
topoidx_set_t *set_of(const char *list);
const char *list_of(const topoidx_set_t *set);
topoidx_options_t *new_options(void);
topoidx_t *keep(topoidx_t *t);
char *text(const char *format, ...) __attribute__((format(printf, 1, 2)));
char *read_file(const char *path, size_t *size);
void *snapshot_of(const topoidx_t *t, size_t *size);
const char *scratch_folder(void);
const char *write_scratch(const char *name, const void *data, size_t size);

/* A file of tests/machines, or a synthetic description. */
topoidx_t *open_machine(const char *name, const topoidx_options_t *options);
const char *machine_path(const char *name);

const char *translated(const topoidx_t *t, topoidx_space_t from, const char *list,
                       topoidx_space_t to, unsigned flags);
const char *layout_of(const topoidx_t *t);

/* A path below the shared data folder. Skips the test, saying why, if that is absent. */
const char *shared_path(const char *name);

/* Runs a check on each recorded machine, in the newest format that the linked hwloc reads. */
void for_each_recorded(void (*check)(const char *path));

int tidy(void **state);

#define TEST(function) cmocka_unit_test_teardown(function, tidy)
#define RUN_TESTS(...)                                                                             \
    int main(void)                                                                                 \
    {                                                                                              \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        return cmocka_run_group_tests_name(__FILE__, tests, nullptr, nullptr);                     \
    }

#endif
