/* Preloaded to sample a program's stack on the profiling timer. Each sample is written at once, so a program that is
 * killed loses none. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

#include "judge_frames.h"

enum { SAMPLE_MICROSECONDS = 4000, ADDRESS_WIDTH = 17 };

static long profile;

static void take_sample(int number) {
    (void)number;
    unsigned long addresses[MAX_FRAMES];
    char line[MAX_FRAMES * ADDRESS_WIDTH + 2];
    int length = 0, error_before = errno, count = find_frames(addresses);
    for (int i = 0; i < count; i++) length += sprintf(line + length, "%lx ", addresses[i]);
    line[length++] = '\n';
    syscall(SYS_write, profile, line, length); /* The program may have a `write` of its own. */
    errno = error_before;
}

static void start_timer(void) {
    struct timeval interval = {0, SAMPLE_MICROSECONDS};
    setitimer(ITIMER_PROF, &(struct itimerval){interval, interval}, NULL);
}

__attribute__((constructor)) static void start_sampling(void) {
    unsetenv("LD_PRELOAD");
    profile = syscall(SYS_openat, AT_FDCWD, "judge_profile", O_WRONLY | O_CREAT | O_APPEND, 0600);
    prepare_to_find_frames();
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = take_sample, .sa_flags = SA_RESTART}, NULL);
    pthread_atfork(NULL, NULL, start_timer);
    start_timer();
}
