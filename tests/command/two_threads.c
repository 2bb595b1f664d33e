/* Prints the id of its second thread, which has a hostile name, and ends with standard input. */
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

static void *second(void *unused)
{
    pthread_setname_np(pthread_self(), "a\033[2J\xff");
    printf("%d\n", gettid());
    fflush(stdout);
    while (getchar() != EOF)
        ;
    return unused;
}

int main(void)
{
    pthread_t thread;
    return pthread_create(&thread, nullptr, second, nullptr) || pthread_join(thread, nullptr);
}
