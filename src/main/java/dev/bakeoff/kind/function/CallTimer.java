package dev.bakeoff.kind.function;

import dev.bakeoff.engine.Turns;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Warms a worker up and times it, by asking for as many calls as fill each slice. */
final class CallTimer {
  private static final double SLICE_SECONDS = 0.002;

  /** Short turns enter the timing loop often, which is what gets the whole of it compiled. */
  private static final double WARMUP_TURN_SECONDS = 0.001;

  private static final double INTERPRETER_WARMUP_SECONDS = 0.005;
  private static final double LOOK_SECONDS = 0.1;

  /** Code that keeps being generated would never let the compiler rest. */
  private static final double LONGEST_WARMUP_SECONDS = 10;

  private static final double EMPTY_JIT_SECONDS = 0.1;

  /** A loop that the compiler has removed takes no time, however long it is. */
  private static final long MOST_CALLS = 1_000_000_000;

  private static final int MOST_GROWTH = 4;

  private final Calls calls;
  private long lastCount = 1;

  /** With its --each, what one call took in the last batch. */
  private double secondsPerCall = Double.POSITIVE_INFINITY;

  /** Makes some calls. */
  interface Calls {
    FunctionWorker.Timed make(long count) throws WorkerFailure;
  }

  /** Reads how much work a compiler has done so far. */
  interface Compiler {
    long work() throws WorkerFailure;
  }

  /** The mean of one call. Its bytes are NaN where the runtime cannot tell. */
  record Mean(double seconds, double allocatedBytes) {}

  CallTimer(Calls calls) {
    this.calls = calls;
  }

  /** Makes at least one call, and about as many as take this long. */
  private FunctionWorker.Timed batch(double seconds) throws WorkerFailure {
    lastCount =
        Math.max(
            1,
            Math.min(
                Math.round(seconds / secondsPerCall),
                Math.min(MOST_CALLS, lastCount * MOST_GROWTH)));
    FunctionWorker.Timed timed = calls.make(lastCount);
    secondsPerCall = timed.secondsInAll() / lastCount;
    return timed;
  }

  /** A batch counts for at least a part of a turn, so that this ends even if calls take no time. */
  private static double charge(FunctionWorker.Timed timed, double turn) {
    return Math.max(timed.secondsInAll(), turn / 10);
  }

  /** Returns the seconds that it took, which a long call makes more than were asked for. */
  double warmUp(double seconds) throws WorkerFailure {
    double spent = 0;
    while (spent < seconds) {
      spent += charge(batch(WARMUP_TURN_SECONDS), WARMUP_TURN_SECONDS);
    }
    return spent;
  }

  void warmInterpreter() throws WorkerFailure {
    warmUp(INTERPRETER_WARMUP_SECONDS);
  }

  /** Returns whether the compiler went quiet. Speed would be no sign of that: it has plateaus. */
  boolean warmUntilQuiet(Compiler compiler, Language language) throws WorkerFailure {
    NavigableMap<Double, Long> workAt = new TreeMap<>(Map.of(0.0, compiler.work()));
    for (double spent = 0; spent < LONGEST_WARMUP_SECONDS; ) {
      spent += warmUp(LOOK_SECONDS);
      long work = compiler.work();
      workAt.put(spent, work);
      Map.Entry<Double, Long> earlier = workAt.floorEntry(spent - language.quietSeconds());
      if (earlier != null && work - earlier.getValue() <= language.quietWork()) {
        return true;
      }
    }
    return false;
  }

  /**
   * Times calls for about this long, a slice in each turn. A call that is longer than a slice sits
   * turns out, so that its calls are spread over the same stretch of time as its rivals'.
   */
  Mean measure(double seconds, Turns turns) throws WorkerFailure {
    double spent = 0;
    double inCalls = 0;
    double bytes = 0;
    double count = 0;
    for (int slice = 1; slice <= Math.ceil(seconds / SLICE_SECONDS); slice++) {
      turns.await();
      double due = slice * SLICE_SECONDS - spent;
      if (due > 0) {
        FunctionWorker.Timed timed = batch(SLICE_SECONDS);
        // A slice that the machine stretched costs no turn, since then only one side would lose it.
        spent += lastCount == 1 ? timed.secondsInAll() : SLICE_SECONDS;
        inCalls += timed.seconds();
        bytes += timed.allocatedBytes();
        count += lastCount;
      }
    }
    return new Mean(inCalls / count, bytes / count);
  }

  /** What the loop and the clock add to a call, from calls that do nothing. */
  double overhead(boolean hasJit) throws WorkerFailure {
    warmUp(hasJit ? EMPTY_JIT_SECONDS : INTERPRETER_WARMUP_SECONDS);
    double least = Double.POSITIVE_INFINITY;
    for (int i = 0; i < 3; i++) {
      least = Math.min(least, batch(WARMUP_TURN_SECONDS).seconds() / lastCount);
    }
    return least;
  }
}
