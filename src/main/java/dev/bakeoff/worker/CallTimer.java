package dev.bakeoff.worker;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.engine.Turns;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Warms and times a worker's operations, by asking for as many calls as fill each slice. */
public final class CallTimer {
  /** A loop that the compiler has removed takes no time, however long it is. */
  static final long MOST_CALLS = 1_000_000_000;

  private static final int MOST_GROWTH = 4;

  private final Calls calls;
  private final double sliceSeconds;
  private final Map<String, Slice> lastSlices = new HashMap<>();

  /** Has a worker make some calls of an operation. */
  public interface Calls {
    Slice make(String operation, long count) throws WorkerFailure;
  }

  public CallTimer(Calls calls, double sliceSeconds) {
    this.calls = calls;
    this.sliceSeconds = sliceSeconds;
  }

  /** Makes at least one call, and about as many as took this long the last time. */
  private Slice fill(String operation, double seconds) throws WorkerFailure {
    Slice last = lastSlices.get(operation);
    long count = 1;
    if (last != null) {
      long fitting = Math.round(seconds / (last.secondsInAll() / last.calls()));
      count = Math.max(1, Math.min(fitting, Math.min(MOST_CALLS, last.calls() * MOST_GROWTH)));
    }
    Slice slice = calls.make(operation, count);
    lastSlices.put(operation, slice.unqueued());
    return slice;
  }

  /**
   * Runs each operation for this long, in turns, so that a compiler has the whole warm-up to finish
   * with each of them. Returns the seconds that all took, which long calls make more than that.
   */
  public double warm(List<String> operations, double secondsEach) throws WorkerFailure {
    // Short turns enter the worker's loop often, which is what gets the whole of it compiled.
    double turn = sliceSeconds / 2;
    double[] spent = new double[operations.size()];
    double total = 0;
    for (boolean anyCold = true; anyCold; ) {
      anyCold = false;
      for (int i = 0; i < spent.length; i++) {
        if (spent[i] < secondsEach) {
          // A turn always counts for something, so that this ends even if calls take no time.
          double took = Math.max(fill(operations.get(i), turn).secondsInAll(), turn / 10);
          spent[i] += took;
          total += took;
          anyCold = true;
        }
      }
    }
    return total;
  }

  /**
   * Times each operation for about this long, and returns the sum of its slices. The operations
   * alternate, with one slice in each turn. One whose call is longer than a slice sits turns out,
   * so that its calls are spread over the same stretch of time as its rivals'.
   */
  public Map<String, Slice> measure(List<String> operations, double secondsEach, Turns turns)
      throws WorkerFailure {
    Map<String, Slice> sums = new LinkedHashMap<>();
    double[] spent = new double[operations.size()];
    for (int turn = 1; turn <= Math.ceil(secondsEach / sliceSeconds); turn++) {
      for (int i = 0; i < spent.length; i++) {
        turns.await();
        if (spent[i] < turn * sliceSeconds) {
          Slice slice = fill(operations.get(i), sliceSeconds);
          // Several calls overrun their slice only if the machine or a collection held them up.
          // They are charged the usual length, or this trial alone would miss the next turns.
          spent[i] += slice.calls() == 1 ? slice.unqueued().secondsInAll() : sliceSeconds;
          sums.merge(operations.get(i), slice, Slice::plus);
          if (!requireNonNull(sums.get(operations.get(i))).onlyComputed(secondsEach)) {
            turns.needQuiet();
          }
        }
      }
    }
    return sums;
  }

  /** The mean time of a call in the quickest of a few short batches. */
  public double leastSecondsPerCall(String operation, int batches) throws WorkerFailure {
    double least = Double.POSITIVE_INFINITY;
    for (int i = 0; i < batches; i++) {
      least = Math.min(least, fill(operation, sliceSeconds / 2).secondsPerCall());
    }
    return least;
  }
}
