/* Preloaded into a second run of a program that was killed by a signal, to say where it was. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_FRAMES = 24, HANDLER_FRAMES = 2 };

static uintptr_t stack_top, stack_size;
static char program[4096];
static struct link_map *program_map; /* The first loaded object. */

/* Prints a line for each frame that lies in the program itself. */
static void print_frames(void) {
    void *frames[MAX_FRAMES];
    char addresses[MAX_FRAMES][24], *command[MAX_FRAMES + 4] = {"addr2line", "-ie", program};
    int words = 3, depth = backtrace(frames, MAX_FRAMES);
    for (int i = HANDLER_FRAMES; i < depth; i++) {
        Dl_info unused;
        struct link_map *map;
        if (!dladdr1(frames[i], &unused, (void **)&map, RTLD_DL_LINKMAP) || map != program_map) continue;
        uintptr_t address = (uintptr_t)frames[i] - map->l_addr;
        if (i > HANDLER_FRAMES) address--; /* A return address points past its call. */
        snprintf(addresses[i], sizeof addresses[i], "%lx", (unsigned long)address);
        command[words++] = addresses[i];
    }
    if (words == 3) return;
    pid_t child = vfork();
    if (child == 0) {
        dup2(STDERR_FILENO, STDOUT_FILENO);
        execvp(command[0], command);
        _exit(1);
    }
    waitpid(child, NULL, 0);
}

static void on_crash(int number, siginfo_t *info, void *context) {
    (void)context;
    uintptr_t below_top = stack_top - (uintptr_t)info->si_addr;
    int is_overflow = number == SIGSEGV && below_top > stack_size - (1 << 20) && below_top < stack_size + (64 << 20);
    dprintf(STDERR_FILENO, "\n[%s]\n", is_overflow ? "stack overflow at" : "crashed at");
    print_frames();
    alarm(1); /* The crash may have left the stream locked. */
    fflush(stdout);
    raise(number);
}

__attribute__((constructor)) static void watch_for_crashes(void) {
    static char spare_stack[1 << 17];
    struct rlimit stack;
    void *frame;
    unsetenv("LD_PRELOAD");
    getrlimit(RLIMIT_STACK, &stack);
    stack_top = (uintptr_t)&stack;
    stack_size = stack.rlim_cur;
    if (readlink("/proc/self/exe", program, sizeof program - 1) < 0) return;
    dlinfo(dlopen(NULL, RTLD_LAZY), RTLD_DI_LINKMAP, &program_map);
    backtrace(&frame, 1); /* Its first call loads a library, which a handler must not do. */
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    struct sigaction action = {.sa_sigaction = on_crash, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
    int crashes[] = {SIGSEGV, SIGFPE, SIGABRT, SIGBUS, SIGILL, SIGTRAP};
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++) sigaction(crashes[i], &action, NULL);
}
