package dev.bakeoff.profile;

import dev.bakeoff.model.Frame;
import dev.bakeoff.profile.Recorded.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Makes one JVM's samples add up to its timed figure.
 *
 * <p>Its compilers and a part of its collector run beside the program, on other CPUs. They are in
 * its CPU time but not in its wall time, where they would water down every function's change.
 */
final class JvmProcess {
  static final Frame COMPILER = Frame.library("(JIT compiler)", "");

  /** Whatever else the JVM does outside Java's methods, such as ending. */
  static final Frame RUNTIME = Frame.library("(JVM)", "");

  /** What a thread was doing. */
  private enum Work {
    // A thread is known by its name, or by its functions if it ended before its name was taken.
    COMPILING("C[12] Compiler.*|JVMCI.*|Sweeper.*", "CompileBroker::compiler_thread_loop"),
    COLLECTING_BESIDE(
        "G1 .*|Z[A-Z].*|X(Worker|Driver).*|Shenandoah.*|StringDedup.*", "ConcurrentGCThread::run"),
    COLLECTING_IN_PAUSE("(Par)?GC (Thread|task).*", "(GangWorker|WorkerThread)::run"),
    LEADING_PAUSE("VM Thread", "VMThread::run"),
    /** This is all the rest, with those of the VM thread's pauses that collect nothing. */
    PROGRAM("(?!)", "VM_(?!.*(GC|Collect|G1|Shenandoah)|Z|X)\\w+::doit");

    private final Pattern thread;
    private final Pattern function;

    Work(String thread, String function) {
      this.thread = Pattern.compile(thread);
      this.function = Pattern.compile(function);
    }

    static Work of(Recorded sample) {
      return Stream.of(PROGRAM, COMPILING, COLLECTING_BESIDE, COLLECTING_IN_PAUSE, LEADING_PAUSE)
          .filter(
              work -> work.thread.matcher(sample.thread()).matches() || has(sample, work.function))
          .findFirst()
          .orElse(PROGRAM);
    }
  }

  private static final Pattern STARTING =
      Pattern.compile("JLI_Launch|JNI_CreateJavaVM|LoadMainClass");

  /** The profiler's name for the Java code that runs before the JVM tells its agents of methods. */
  private static final Pattern NOT_YET_KNOWN = Pattern.compile("unknown_nmethod");

  private static final Set<String> LOADING_AGENTS =
      Set.of("Threads::create_vm_init_agents", "JvmtiAgentList::load_agents");

  private final Function<List<JavaMethod>, List<Frame>> cut;
  private final boolean inWallTime;
  private final IdentityHashMap<List<Symbol>, List<Frame>> stacks = new IdentityHashMap<>();

  /** {@code cut} gives the frames of a thread's methods, as {@link JavaStacks} does. */
  JvmProcess(Sampling sampling, Function<List<JavaMethod>, List<Frame>> cut) {
    // On a single CPU, all of a JVM's threads take their time from the program's.
    this(
        cut,
        sampling.way().span() != Sampling.Span.REQUESTS
            && Runtime.getRuntime().availableProcessors() > 1);
  }

  /** {@code inWallTime} says that work on other CPUs is missing from the timed figure. */
  JvmProcess(Function<List<JavaMethod>, List<Frame>> cut, boolean inWallTime) {
    this.cut = cut;
    this.inWallTime = inWallTime;
  }

  /** Both lists are of the measured time alone. What the figure does not cover has no stack. */
  List<Sample> samples(List<Recorded> recorded, List<Recorded> allocations) {
    List<Recorded> cpu = recorded.stream().filter(each -> !isProfilersOwn(each)).toList();
    if (cpu.isEmpty()) {
      return List.of();
    }
    Map<List<Frame>, Double> seconds = new LinkedHashMap<>();
    Map<String, Double> pauseWorkers = new HashMap<>();
    double collecting = 0;
    for (Recorded each : cpu) {
      Work work = each.stack().stream().anyMatch(Symbol::isJava) ? Work.PROGRAM : Work.of(each);
      if (work == Work.PROGRAM) {
        seconds.merge(stack(each), each.weight(), Double::sum);
      } else if (work == Work.COMPILING) {
        seconds.merge(inWallTime ? List.of() : List.of(COMPILER), each.weight(), Double::sum);
      } else if (work == Work.LEADING_PAUSE || !inWallTime) {
        collecting += each.weight();
      } else {
        seconds.merge(List.of(), each.weight(), Double::sum);
        if (work == Work.COLLECTING_IN_PAUSE) {
          pauseWorkers.merge(each.thread(), each.weight(), Double::sum);
        }
      }
    }
    // A pause's workers run at once, so it lasts as long as the busiest of them.
    double busiest = pauseWorkers.values().stream().max(Double::compare).orElse(0.0);
    seconds.merge(List.of(), -busiest, Double::sum);
    share(collecting + busiest, allocations, seconds);
    Recorded any = cpu.get(0);
    return seconds.entrySet().stream()
        .filter(each -> each.getValue() > 0)
        .map(each -> new Sample(any.pid(), any.time(), each.getKey(), each.getValue()))
        .toList();
  }

  /** Shares the collector's time among the stacks that allocated, by their bytes. */
  private void share(
      double collecting, List<Recorded> allocations, Map<List<Frame>, Double> seconds) {
    if (allocations.isEmpty()) {
      seconds.put(List.of(Frame.COLLECTOR), collecting);
    }
    double bytes = allocations.stream().mapToDouble(Recorded::weight).sum();
    for (Recorded each : allocations) {
      List<Frame> stack = new ArrayList<>(stack(each));
      if (!stack.isEmpty()) {
        stack.add(Frame.COLLECTOR);
      }
      seconds.merge(stack, collecting * each.weight() / bytes, Double::sum);
    }
  }

  private List<Frame> stack(Recorded sample) {
    return stacks.computeIfAbsent(sample.stack(), symbols -> describe(sample));
  }

  /** The interpreter, stubs, JNI and the JVM's functions count as the method that they serve. */
  private List<Frame> describe(Recorded sample) {
    List<JavaMethod> methods = methods(sample);
    if (has(sample, STARTING) || (methods.isEmpty() && has(sample, NOT_YET_KNOWN))) {
      return List.of(Frame.START_UP);
    }
    return methods.isEmpty() ? List.of(RUNTIME) : cut.apply(methods);
  }

  /** Its work is done in C++ classes. Its plain functions only pass a call on. */
  private static boolean isProfilersOwn(Recorded sample) {
    return sample.stack().stream()
        .anyMatch(
            each ->
                LOADING_AGENTS.contains(each.name())
                    || (each.owner().endsWith("libasyncProfiler.so")
                        && each.name().contains("::")));
  }

  static List<JavaMethod> methods(Recorded sample) {
    return sample.stack().stream()
        .filter(Symbol::isJava)
        .map(symbol -> new JavaMethod(symbol.owner(), symbol.name()))
        .toList();
  }

  private static boolean has(Recorded sample, Pattern function) {
    return sample.stack().stream().anyMatch(each -> function.matcher(each.name()).matches());
  }
}
