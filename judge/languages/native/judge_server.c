/* Linked into every native program. Before any code of the submission runs, it forks once for each case;
 * the child goes on to the program's own initialisers and main. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <execinfo.h>
#endif

enum { GO = 3, DONE = 4, REPLY = 6, MAX_FRAMES = 24 };

/* Filled in by a dying child and read by the server, so that explaining costs the case no time. */
static struct crash {
    char fault[16], summary[1024];
    int depth;
    void *frames[MAX_FRAMES];
} *crash;

static uintptr_t stack_top, stack_size;

void judge_note_fault(const char *fault, const char *summary) {
    strncpy(crash->fault, fault, sizeof crash->fault - 1);
    strncpy(crash->summary, summary, sizeof crash->summary - 1);
}

static void on_crash(int number, siginfo_t *info, void *context) {
    (void)context;
    uintptr_t below_top = stack_top - (uintptr_t)info->si_addr;
    if (number == SIGSEGV && below_top > stack_size - (1 << 20) && below_top < stack_size + (64 << 20))
        judge_note_fault("stack", "stack overflow");
    else if (!crash->fault[0])
        judge_note_fault("error", number == SIGSEGV  ? "segmentation fault (SIGSEGV): a bad index or pointer"
                                  : number == SIGFPE ? "arithmetic error (SIGFPE): a division by zero"
                                  : number == SIGABRT ? "aborted (SIGABRT)"
                                                      : "illegal instruction or address");
#ifdef __GLIBC__
    crash->depth = backtrace(crash->frames, MAX_FRAMES);
#endif
    alarm(1); /* The crash may have left a stream locked. */
    fflush(stdout);
    raise(number);
}

static void write_escaped(const char *text) {
    for (; *text; text++)
        dprintf(REPLY, (unsigned char)*text < 32 || *text == '"' || *text == '\\' ? "\\u%04x" : "%c", *text);
}

/* Starts addr2line on the frames that lie in this program. */
static FILE *look_up_frames(void) {
    char program[4096] = "", addresses[MAX_FRAMES][24], *command[MAX_FRAMES + 4] = {"addr2line", "-ie", program};
    int count = 3, ends[2];
    Dl_info own, frame;
    if (readlink("/proc/self/exe", program, sizeof program - 1) < 0 || !dladdr(&crash, &own)) return NULL;
    for (int i = 0; i < crash->depth && i < MAX_FRAMES; i++) {
        if (!dladdr(crash->frames[i], &frame) || frame.dli_fbase != own.dli_fbase) continue;
        uintptr_t address = (uintptr_t)crash->frames[i] - (i > 2); /* Return addresses point past the call. */
#ifdef __PIE__
        address -= (uintptr_t)own.dli_fbase;
#endif
        snprintf(command[count++] = addresses[i], sizeof addresses[i], "%lx", (unsigned long)address);
    }
    if (count == 3 || pipe(ends)) return NULL;
    if (fork() == 0) {
        dup2(ends[1], 1);
        dup2(ends[1], 2);
        execvp(command[0], command);
        _exit(1);
    }
    close(ends[1]);
    return fdopen(ends[0], "r");
}

static void write_trace(void) {
    char line[4096], previous[4096] = "";
    FILE *places = look_up_frames();
    if (!places) return;
    while (fgets(line, sizeof line, places)) {
        char *place = strrchr(line, '/');
        if (!place || strstr(line, "/include/") || strstr(line, "/library/") || strstr(place, "judge_")) continue;
        place[strcspn(place, " \n")] = 0;
        if (strchr(place, '?') || !strcmp(place, previous)) continue;
        strcpy(previous, place);
        dprintf(REPLY, "at ");
        write_escaped(place + 1);
        write_escaped("\n");
    }
    fclose(places);
    wait(NULL);
}

static void report_crash(void) {
    crash->fault[sizeof crash->fault - 1] = crash->summary[sizeof crash->summary - 1] = 0;
    dprintf(REPLY, "{\"fault\":\"%s\",\"summary\":\"", crash->fault);
    write_escaped(crash->summary);
    dprintf(REPLY, "\",\"trace\":\"");
    write_trace();
    dprintf(REPLY, "\"}\n");
    memset(crash, 0, sizeof *crash);
}

static void watch_for_crashes(void) {
    static char spare_stack[1 << 16];
    struct rlimit stack;
    getrlimit(RLIMIT_STACK, &stack);
    stack_top = (uintptr_t)&stack;
    stack_size = stack.rlim_cur;
    crash = mmap(NULL, sizeof *crash, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
#ifdef __GLIBC__
    backtrace(crash->frames, 1); /* Its first call loads a library, which a handler must not do. */
#endif
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    struct sigaction action = {.sa_sigaction = on_crash, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
    int crashes[] = {SIGSEGV, SIGFPE, SIGABRT, SIGBUS, SIGILL, SIGTRAP};
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++) sigaction(crashes[i], &action, NULL);
}

__attribute__((constructor(101))) static void serve(void) {
    watch_for_crashes();
    dprintf(DONE, "ready\n");
    for (;;) {
        pid_t child = fork();
        if (child < 0) _exit(1);
        if (child == 0) {
            char go;
            close(DONE);
            if (read(GO, &go, 1) != 1) _exit(1);
            close(GO);
            return;
        }
        int status;
        struct rusage usage;
        while (wait4(child, &status, 0, &usage) < 0 && errno == EINTR) {}
        int is_reusable = waitpid(-1, NULL, WNOHANG) < 0;
        if (crash->fault[0]) report_crash();
        long cpu_us = (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000L + usage.ru_utime.tv_usec +
                      usage.ru_stime.tv_usec;
#ifdef __APPLE__
        usage.ru_maxrss /= 1024;
#endif
        dprintf(DONE, "done %d %ld %ld %d\n", status, cpu_us, usage.ru_maxrss, is_reusable);
    }
}
