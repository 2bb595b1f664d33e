/* Meant for the ThreadSanitizer build, though it checks answers in every build. */
#include <pthread.h>
#include <unistd.h>

#include "answers.h"
#include "support.h"

#define THREADS 8

struct job {
    const topoidx_t *shared;
    const topoidx_options_t *options;
    const char *path;
    uint64_t digest;
    int number, faults;
};

static void *query_and_open(void *data)
{
    struct job *job = data;
    char expected[32];
    snprintf(expected, sizeof expected, "no PU P#%d:", 100 + job->number);
    for (int round = 0; round < 10; round++) {
        topoidx_t *own = nullptr;
        job->faults += digest_answers(job->shared) != job->digest;
        job->faults += topoidx_open_file(&own, job->path, job->options) < 0 ||
                       digest_answers(own) != job->digest;
        topoidx_close(own);
        topoidx_translate(job->shared, P, 100 + job->number, L);
        sched_yield();
        job->faults += !strstr(topoidx_last_error(), expected);
    }
    return nullptr;
}

static void threads_share_an_index_and_open_their_own(void **state)
{
    topoidx_options_t *options = new_options();
    assert_ok(topoidx_options_set_devices(options, true));
    assert_ok(topoidx_options_set_allowed(options, set_of("0-9")));
    const topoidx_t *t = open_machine("interleaved-gpus.xml", options);
    size_t size;
    const void *data = snapshot_of(t, &size);
    const char *snapshot = write_scratch("snapshot", data, size);
    struct job jobs[THREADS];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        const char *path = i % 2 ? snapshot : machine_path("interleaved-gpus.xml");
        jobs[i] = (struct job){t, options, path, digest_answers(t), i, 0};
        assert_int_equal(pthread_create(&threads[i], nullptr, query_and_open, &jobs[i]), 0);
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], nullptr);
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(jobs[i].faults, 0);
}

static void *open_this_machine(void *count)
{
    topoidx_t *t = nullptr;
    *(int *)count = topoidx_open(&t, nullptr) < 0 ? -1 : topoidx_count(t, P);
    topoidx_close(t);
    return nullptr;
}

static void threads_discover_this_machine_at_once(void **state)
{
    int counts[THREADS];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], nullptr, open_this_machine, &counts[i]), 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], nullptr);
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(counts[i], sysconf(_SC_NPROCESSORS_ONLN));
}

RUN_TESTS(TEST(threads_share_an_index_and_open_their_own),
          TEST(threads_discover_this_machine_at_once))
