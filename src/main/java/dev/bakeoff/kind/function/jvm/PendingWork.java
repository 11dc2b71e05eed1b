package dev.bakeoff.kind.function.jvm;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Finds work that calls hand to other threads or processes, and do not wait for. */
final class PendingWork {
  /** A busy machine may delay a thread that is about to end, but not after every burst. */
  private static final int BURSTS = 4;

  private static final long BURST_NANOS = 10_000_000;
  private static final long GRACE_MILLIS = 2;
  private static final long PAUSE_MILLIS = 30;

  /** An idle pool spins for far less than this before it sleeps. */
  private static final long LEAST_WORK_NANOS = 5_000_000;

  private static final Pattern POOL =
      Pattern.compile("java\\.util\\.concurrent\\.(ThreadPoolExecutor|ForkJoinWorkerThread)");
  private static final Pattern CLOCKWORK =
      Pattern.compile("java\\.util\\.(TimerThread|concurrent\\.ScheduledThreadPoolExecutor.*)");
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  /** The threads that --init or the first call started to run beside the calls. */
  private final Set<Thread> background = new HashSet<>();

  /** Makes one call, with its {@code --each}. */
  interface Call {
    void make() throws Throwable;
  }

  void beforeFirstCall() throws InterruptedException {
    addToBackground(PendingWork::runsSnippet);
  }

  void afterFirstCall() throws InterruptedException {
    addToBackground(stack -> !hasFrame(stack, POOL));
  }

  private void addToBackground(Predicate<StackTraceElement[]> test) throws InterruptedException {
    // A thread that has only just been started has no stack yet.
    Thread.sleep(PAUSE_MILLIS);
    Thread.getAllStackTraces()
        .forEach(
            (thread, stack) -> {
              if (test.test(stack)) {
                background.add(thread);
              }
            });
  }

  /** What calls leave unfinished, or else empty. Bursts of them let short tasks pile up. */
  String leftBy(Call call) throws Throwable {
    String left = "";
    for (int i = 0; i < BURSTS; i++) {
      Set<ProcessHandle> earlier = Set.copyOf(ProcessHandle.current().children().toList());
      long start = System.nanoTime();
      do {
        call.make();
      } while (System.nanoTime() - start < BURST_NANOS);
      Thread.sleep(GRACE_MILLIS);
      if (!ProcessHandle.current().children().allMatch(earlier::contains)) {
        left = "a process";
      } else if (othersWork()) {
        left = "another thread's task";
      } else {
        return "";
      }
    }
    return left;
  }

  private boolean othersWork() throws InterruptedException {
    Map<Long, Long> nanosBefore = new HashMap<>();
    for (Map.Entry<Thread, StackTraceElement[]> other : Thread.getAllStackTraces().entrySet()) {
      Thread thread = other.getKey();
      StackTraceElement[] stack = other.getValue();
      if (!background.contains(thread) && !hasFrame(stack, CLOCKWORK)) {
        if (runsSnippet(stack) && !isWakingCaller(stack)) {
          return true;
        }
        nanosBefore.put(thread.getId(), THREADS.getThreadCpuTime(thread.getId()));
      }
    }
    Thread.sleep(PAUSE_MILLIS);
    long worked =
        nanosBefore.entrySet().stream()
            .mapToLong(
                each -> Math.max(0, THREADS.getThreadCpuTime(each.getKey()) - each.getValue()))
            .sum();
    return worked > LEAST_WORK_NANOS;
  }

  private static boolean runsSnippet(StackTraceElement[] stack) {
    return Arrays.stream(stack)
        .anyMatch(frame -> frame.getClassName().startsWith(Loops.SNIPPET.getName()));
  }

  /** A thread that hands its result over may lose the CPU to the thread that it wakes. */
  private static boolean isWakingCaller(StackTraceElement[] stack) {
    return stack[0].getMethodName().equals("unpark");
  }

  private static boolean hasFrame(StackTraceElement[] stack, Pattern className) {
    return Arrays.stream(stack)
        .anyMatch(frame -> className.matcher(frame.getClassName()).matches());
  }
}
