package bench;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** A known amount of work, for a snippet and for JMH to call. */
@State(Scope.Thread)
public class WorkBenchmark {
  @Param("1")
  public int steps;

  /** Each step needs the one before, so the time is in proportion to their number. */
  public static long work(int steps) {
    long x = steps;
    for (int i = 0; i < steps; i++) {
      x = (x ^ x >>> 29) * 0x9E3779B97F4A7C15L;
    }
    return x;
  }

  @Benchmark
  public long call() {
    return work(steps);
  }
}
