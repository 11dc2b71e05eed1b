package dev.bakeoff.profile;

import dev.bakeoff.model.Frame;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Turns what V8 saw of one thread into CPU time. V8 looks at a thread by the wall clock, whether it
 * computes or sleeps. While the thread queues for a CPU those looks merge into one, so each counts
 * the same, however long ago the last one was. All times here are in microseconds.
 */
final class NodeThread {
  /** They exist before any script runs. */
  static final Frame V8_THREADS = Frame.library("(V8's compiler and collector threads)", "");

  /** Asynchronous calls of fs, zlib and crypto run in these. */
  static final Frame POOL = Frame.library("(Node's thread pool)", "");

  /** Outside fs, a native call that is seen fewer times in a row is taken to have computed. */
  private static final int FEWEST_TICKS_BLOCKED = 4;

  /** What a stack says about the thread. */
  enum Activity {
    COMPUTING,
    COLLECTING,
    WAITING,
    /** A call of the file system, which either computes or blocks. */
    FILE_CALL,
    /** Any other call of native code, which is less likely to block. */
    NATIVE_CALL
  }

  /**
   * What node_sampler.cjs writes.
   *
   * @param thread the system's id for it
   * @param epoch what to add to a time to get one since 1970
   * @param before the clocks as the sampler was loaded
   */
  record Saved(
      String thread,
      double epoch,
      Reading before,
      List<Reading> readings,
      List<Function> frames,
      List<Stack> stacks,
      List<Tick> ticks) {}

  /**
   * The thread's clocks, which are negative if the system has none.
   *
   * @param threads the CPU time of each thread of the process, if this is the main one
   */
  record Reading(double time, double cpu, double queued, Map<String, Double> threads) {}

  record Function(String name, String file, int line, boolean own) {}

  /**
   * A stack, which has no frames if the timed figure leaves its work out.
   *
   * @param bytes how much its innermost function allocated for each time that it was seen
   */
  record Stack(List<Integer> frames, Activity activity, double bytes) {}

  record Tick(double time, int stack) {}

  /** The ticks in a row that have one stack. */
  private record Run(Activity activity, int from, int to) {}

  private final long pid;
  private final Saved saved;
  private final List<List<Frame>> stacks = new ArrayList<>();
  private final List<Sample> samples = new ArrayList<>();

  NodeThread(long pid, Saved saved) {
    this.pid = pid;
    this.saved = saved;
    List<Frame> frames = saved.frames.stream().map(NodeThread::frameOf).toList();
    saved.stacks.forEach(stack -> stacks.add(stack.frames.stream().map(frames::get).toList()));
  }

  private static Frame frameOf(Function it) {
    return new Frame(it.name, it.file, it.line, it.own ? Frame.Role.OWN : Frame.Role.LIBRARY);
  }

  String id() {
    return saved.thread;
  }

  List<Sample> samples() {
    samples.clear();
    samples.add(sample(saved.before.time, List.of(Frame.START_UP), Math.max(0, saved.before.cpu)));
    int next = 0;
    for (int i = 1; i < saved.readings.size(); i++) {
      Reading from = saved.readings.get(i - 1);
      Reading to = saved.readings.get(i);
      List<Tick> ticks = new ArrayList<>();
      for (; next < saved.ticks.size() && saved.ticks.get(next).time <= to.time; next++) {
        if (saved.ticks.get(next).time > from.time) {
          ticks.add(saved.ticks.get(next));
        }
      }
      if (!ticks.isEmpty()) {
        addSpan(ticks, from, to);
      }
    }
    return List.copyOf(samples);
  }

  /** Shares out the time between two readings of the clocks. */
  private void addSpan(List<Tick> ticks, Reading from, Reading to) {
    double[] gaps = new double[ticks.size()];
    Arrays.setAll(gaps, i -> ticks.get(i).time - (i == 0 ? from.time : ticks.get(i - 1).time));
    boolean hasClocks = to.cpu > 0;
    double cpu = to.cpu - from.cpu;
    double slept = hasClocks ? to.time - from.time - cpu - (to.queued - from.queued) : 0;
    boolean[] waits = waits(ticks, gaps, slept);
    List<Tick> running = new ArrayList<>();
    double runningTime = 0;
    for (int i = 0; i < ticks.size(); i++) {
      if (waits[i]) {
        add(ticks.get(i), Frame.WAITING, gaps[i]);
      } else {
        running.add(ticks.get(i));
        runningTime += gaps[i];
      }
    }
    // Both are too much at times: the gaps include queueing, and the CPU time includes waking a
    // sleeping thread for each look.
    addRunning(running, (hasClocks ? Math.min(cpu, runningTime) : runningTime) / running.size());
  }

  /**
   * Which ticks found the thread asleep. Sleep that the known waits do not account for was in
   * native calls, and most likely in the longest calls of the file system.
   */
  private boolean[] waits(List<Tick> ticks, double[] gaps, double slept) {
    List<Run> runs = new ArrayList<>();
    int start = 0;
    for (int i = 1; i <= ticks.size(); i++) {
      if (i == ticks.size() || ticks.get(i).stack != ticks.get(start).stack) {
        runs.add(new Run(stackOf(ticks.get(start)).activity, start, i));
        start = i;
      }
    }
    runs.sort(Comparator.comparing(Run::activity).thenComparing(run -> run.from - run.to));
    double usualGap = Arrays.stream(gaps).sorted().toArray()[gaps.length / 2];
    boolean[] waits = new boolean[ticks.size()];
    double left = slept;
    for (Run run : runs) {
      int count = run.to - run.from;
      boolean mayBlock =
          run.activity == Activity.FILE_CALL
              || (run.activity == Activity.NATIVE_CALL && count >= FEWEST_TICKS_BLOCKED);
      if (run.activity == Activity.WAITING || (mayBlock && left > count * usualGap / 2)) {
        Arrays.fill(waits, run.from, run.to, true);
        left -= Arrays.stream(gaps, run.from, run.to).sum();
      }
    }
    return waits;
  }

  /** V8 gives the collector no stack, so the others share its time by the bytes they allocated. */
  private void addRunning(List<Tick> ticks, double each) {
    double bytes = ticks.stream().mapToDouble(tick -> stackOf(tick).bytes).sum();
    long collecting = ticks.stream().filter(this::collects).count();
    for (Tick tick : ticks) {
      if (collects(tick) && bytes > 0) {
        continue;
      }
      if (!stacks.get(tick.stack).isEmpty()) {
        samples.add(sample(tick.time, stacks.get(tick.stack), each));
      }
      if (collecting > 0 && stackOf(tick).bytes > 0) {
        add(tick, Frame.COLLECTOR, collecting * each * stackOf(tick).bytes / bytes);
      }
    }
  }

  private boolean collects(Tick tick) {
    return stackOf(tick).activity == Activity.COLLECTING;
  }

  private Stack stackOf(Tick tick) {
    return saved.stacks.get(tick.stack);
  }

  /** Adds time in a tick's stack, with one more frame at its end. */
  private void add(Tick tick, Frame last, double micros) {
    List<Frame> stack = stacks.get(tick.stack);
    if (!stack.isEmpty()) {
      Stream<Frame> outer = stack.stream().filter(frame -> !frame.name().equals("(idle)"));
      samples.add(sample(tick.time, Stream.concat(outer, Stream.of(last)).toList(), micros));
    }
  }

  /** The CPU time of the process's threads that have no stacks, if this is its main thread. */
  List<Sample> threadsOtherThan(List<String> sampled) {
    List<Sample> others = new ArrayList<>();
    for (int i = 1; i < saved.readings.size(); i++) {
      Reading from = saved.readings.get(i - 1);
      Reading to = saved.readings.get(i);
      to.threads.forEach(
          (id, cpu) -> {
            double used = cpu - from.threads.getOrDefault(id, 0.0);
            if (used > 0 && !sampled.contains(id)) {
              Frame frame = saved.before.threads.containsKey(id) ? V8_THREADS : POOL;
              others.add(sample((from.time + to.time) / 2, List.of(frame), used));
            }
          });
    }
    return others;
  }

  private Sample sample(double time, List<Frame> stack, double micros) {
    Instant when = Instant.EPOCH.plus((long) (saved.epoch + time), ChronoUnit.MICROS);
    return new Sample(pid, when, stack, micros / 1e6);
  }
}
