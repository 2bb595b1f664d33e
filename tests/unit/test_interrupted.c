/* A daemon's signals, whose handlers do not restart system calls, must not make a call fail. */
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support.h"

struct other_end {
    pthread_t waiting;
    const char *pipe;
    int flags;
    char *data;
    size_t size;
    ssize_t moved;
};

static void ignore(int number)
{
}

/* Opening a pipe waits for its other end, which comes only after the signals. */
static void *interrupt_and_open(void *data)
{
    struct other_end *end = data;
    for (int i = 0; i < 20; i++) {
        usleep(2000);
        pthread_kill(end->waiting, SIGUSR1);
    }
    int file = open(end->pipe, end->flags);
    end->moved = end->flags == O_WRONLY ? write(file, end->data, end->size)
                                        : read(file, end->data, end->size);
    close(file);
    return nullptr;
}

static pthread_t start_other_end(struct other_end *end, const char *name)
{
    pthread_t thread;
    end->waiting = pthread_self();
    end->pipe = text("%s/%s", scratch_folder(), name);
    assert_int_equal(mkfifo(end->pipe, 0600), 0);
    assert_int_equal(sigaction(SIGUSR1, &(struct sigaction){.sa_handler = ignore}, nullptr), 0);
    assert_int_equal(pthread_create(&thread, nullptr, interrupt_and_open, end), 0);
    return thread;
}

static void reading_a_pipe(void **state)
{
    static struct other_end end = {.flags = O_WRONLY};
    end.data = snapshot_of(open_machine("pack:2 core:2 pu:1", nullptr), &end.size);
    pthread_t thread = start_other_end(&end, "in");
    topoidx_t *t = nullptr;
    assert_ok(topoidx_open_file(&t, end.pipe, nullptr));
    pthread_join(thread, nullptr);
    assert_int_equal(topoidx_count(keep(t), P), 4);
}

static void saving_to_a_pipe(void **state)
{
    static char received[1 << 16];
    static struct other_end end = {.flags = O_RDONLY, .data = received, .size = sizeof received};
    const topoidx_t *t = open_machine("pack:2 core:2 pu:1", nullptr);
    pthread_t thread = start_other_end(&end, "out");
    assert_ok(topoidx_save(t, end.pipe));
    pthread_join(thread, nullptr);
    assert_int_equal(end.moved, topoidx_save_buffer(t, nullptr, 0));
}

RUN_TESTS(TEST(reading_a_pipe), TEST(saving_to_a_pipe))
