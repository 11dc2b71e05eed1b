/*
 * Preloaded beside async-profiler, which alone samples no forked child, and writes only in exit().
 * Bakeoff compiles this where it finds a C compiler.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

const char *asprof_execute(const char *command, void *output) __attribute__((weak));
int Py_IsInitialized(void) __attribute__((weak));

static char options[2048];
static pid_t sampled_process;
static __thread int stopped_for_fork;

/* Each file gets a name of its own, since a process may now write several. */
static void tell_profiler(const char *action) {
  char command[sizeof options + 64];
  const char *rest = strstr(options, "%p") + 2;
  struct timespec now;
  sigset_t all, before;
  int error = errno;
  clock_gettime(CLOCK_MONOTONIC, &now);
  snprintf(command, sizeof command, "%.*s-%ld%09ld%s,%s", (int)(rest - options), options,
           (long)now.tv_sec, now.tv_nsec, rest, action);
  /* A thread that the profiler starts inherits this mask, and so takes no signal of the program. */
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  asprof_execute(command, NULL);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  errno = error;
}

static int threads(void) {
  struct stat tasks;
  return stat("/proc/self/task", &tasks) == 0 ? (int)tasks.st_nlink - 2 : 1000;
}

/* Another thread might hold one of the profiler's locks, which the child could then never take. */
static void before_fork(void) {
  int profilers_threads = strstr(options, ".jfr") != NULL;
  stopped_for_fork = sampled_process == getpid() && threads() <= 1 + profilers_threads;
  if (stopped_for_fork) {
    tell_profiler("stop");
    for (int i = 0; i < 1000 && threads() > 1; i++) {
      usleep(200);
    }
  }
}

static void after_fork(void) {
  if (stopped_for_fork) {
    sampled_process = getpid();
    tell_profiler("start");
  }
}

void _exit(int status) {
  sigset_t blocked;
  int in_handler = 0;
  /* A signal's handler runs with that signal blocked, and may have interrupted malloc. */
  pthread_sigmask(SIG_SETMASK, NULL, &blocked);
  for (int number = 1; number < 32; number++) {
    in_handler |= number != SIGCHLD && sigismember(&blocked, number) == 1;
  }
  /* The child of a vfork has another id, but shares its parent's profiler. */
  if (sampled_process == getpid() && !in_handler) {
    sampled_process = 0;
    tell_profiler("stop");
  }
  for (;;) {
    syscall(SYS_exit_group, status);
  }
}

void _Exit(int status) { _exit(status); }

/* It runs after the handlers of exit(), by when the profiler has written its samples. */
__attribute__((destructor)) static void end(void) { sampled_process = 0; }

__attribute__((constructor)) static void begin(void) {
  const char *command = getenv("ASPROF_COMMAND");
  const char *name = program_invocation_short_name;
  /* A shell's children are other programs, and Python's own sampler follows its forks. */
  int is_shell = !strcmp(name, "sh") || !strcmp(name, "dash") || !strcmp(name, "bash");
  if (asprof_execute && !Py_IsInitialized && !is_shell && command && strstr(command, "%p") &&
      strlen(command) < sizeof options) {
    strcpy(options, command);
    sampled_process = getpid();
    pthread_atfork(before_fork, after_fork, after_fork);
  }
}
