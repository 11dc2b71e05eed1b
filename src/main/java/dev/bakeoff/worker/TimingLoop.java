package dev.bakeoff.worker;

import static java.util.Objects.requireNonNull;

import com.sun.management.ThreadMXBean;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/** Warms up named operations, and times them, on the calling thread. */
public final class TimingLoop {
  private static final double WARMUP_TURN_SECONDS = 0.1;

  /** The compiler is quiet once it has worked for next to none of this many turns in a row. */
  private static final int QUIET_TURNS = 8;

  private static final long QUIET_COMPILER_MILLIS = 40;

  /** Code that keeps being generated would never let the compiler rest. */
  private static final double LONGEST_WARMUP_SECONDS = 10;

  /** Batches double until they take this long, so that reading the clock costs next to nothing. */
  private static final long SHORTEST_BATCH_NANOS = 1_000_000;

  private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private final Map<String, Operation> operations;
  private final LongSupplier nanoClock;

  /**
   * Work to be timed. Each operation has its own loop, so that the JIT sees only one target at the
   * call inside it and can inline that. A loop shared by all would add a virtual call to each
   * repetition.
   */
  @FunctionalInterface
  public interface Operation {
    /** Does the work this many times, and passes each result to {@link Blackhole#consume}. */
    void repeat(long times) throws Exception;
  }

  /** The totals of a stretch of timing. */
  public record Timing(long repetitions, double seconds, long allocatedBytes) {
    /** A mean, not a minimum, so that garbage collection is paid for. */
    public double secondsEach() {
      return seconds / repetitions;
    }

    public double allocatedBytesEach() {
      return allocatedBytes / (double) repetitions;
    }
  }

  public TimingLoop(Map<String, Operation> operations) {
    this(operations, System::nanoTime);
  }

  TimingLoop(Map<String, Operation> operations, LongSupplier nanoClock) {
    this.operations = Map.copyOf(operations);
    this.nanoClock = nanoClock;
  }

  /**
   * Runs each of these operations for {@code seconds}. They take turns, so that the compiler has
   * the whole warm-up to finish with each of them.
   */
  public void warmUp(List<String> names, double seconds) throws Exception {
    double turn = Math.min(seconds, WARMUP_TURN_SECONDS);
    double[] spent = new double[names.size()];
    boolean anyCold = seconds > 0;
    while (anyCold) {
      anyCold = false;
      for (int i = 0; i < spent.length; i++) {
        if (spent[i] < seconds) {
          spent[i] += time(names.get(i), turn).seconds();
        }
        anyCold |= spent[i] < seconds;
      }
    }
  }

  /**
   * Runs these operations in turns until the JIT has all but stopped compiling. Their speed would
   * be no sign of that, since it has plateaus.
   */
  public void warmUntilQuiet(List<String> names) throws Exception {
    CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
    if (compiler != null && compiler.isCompilationTimeMonitoringSupported()) {
      warmUntilQuiet(names, compiler::getTotalCompilationTime);
    } else {
      warmUp(names, LONGEST_WARMUP_SECONDS / names.size());
    }
  }

  void warmUntilQuiet(List<String> names, LongSupplier compilerMillis) throws Exception {
    List<Long> readings = new ArrayList<>(List.of(compilerMillis.getAsLong()));
    double spent = 0;
    for (int turn = 1; spent < LONGEST_WARMUP_SECONDS || turn <= names.size(); turn++) {
      spent += time(names.get((turn - 1) % names.size()), WARMUP_TURN_SECONDS).seconds();
      readings.add(compilerMillis.getAsLong());
      if (turn >= Math.max(QUIET_TURNS, names.size())
          && readings.get(turn) - readings.get(turn - QUIET_TURNS) <= QUIET_COMPILER_MILLIS) {
        return;
      }
    }
  }

  /** Repeats an operation for at least {@code seconds}, and at least once. */
  public Timing time(String name, double seconds) throws Exception {
    Operation operation = requireNonNull(operations.get(name), name);
    long allocatedBefore = threads.getCurrentThreadAllocatedBytes();
    long start = nanoClock.getAsLong();
    long now = start;
    long repetitions = 0;
    long batch = 1;
    while (repetitions == 0 || now - start < (long) (seconds * 1e9)) {
      long batchStart = now;
      operation.repeat(batch);
      now = nanoClock.getAsLong();
      repetitions += batch;
      if (now - batchStart < SHORTEST_BATCH_NANOS) {
        batch *= 2;
      }
    }
    long allocated = threads.getCurrentThreadAllocatedBytes() - allocatedBefore;
    return new Timing(repetitions, (now - start) / 1e9, allocated);
  }
}
