package dev.bakeoff.worker;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;

/**
 * How a worker is warmed before it is timed.
 *
 * @param seconds how long each operation runs, unless a compiler decides that
 * @param windowSeconds if present, a compiler that can be watched must be quiet for this long
 */
public record Warmup(double seconds, OptionalDouble windowSeconds) {
  /** How often the compiler is looked at. */
  private static final double LOOK_SECONDS = 0.1;

  /** Code that keeps being generated would never let the compiler rest. */
  private static final double LONGEST_SECONDS = 10;

  /** Reads how long a worker's compiler has worked so far; empty if the worker cannot tell. */
  public interface Compiler {
    OptionalDouble nanos() throws WorkerFailure;
  }

  public static Warmup lasting(double seconds) {
    return new Warmup(seconds, OptionalDouble.empty());
  }

  /** This warm-up, which now lasts its own time only in a worker that hides its compiler. */
  public Warmup orUntilQuiet(double window) {
    return new Warmup(seconds, OptionalDouble.of(window));
  }

  /** Warms the operations in turns. Returns a caveat if the compiler was waited for in vain. */
  public Optional<Caveat> run(CallTimer timer, List<String> operations, Compiler compiler)
      throws WorkerFailure {
    OptionalDouble atStart = windowSeconds.isPresent() ? compiler.nanos() : OptionalDouble.empty();
    if (atStart.isEmpty()) {
      timer.warm(operations, seconds);
      return Optional.empty();
    }
    double window = windowSeconds.getAsDouble();
    NavigableMap<Double, Double> nanosAt = new TreeMap<>(Map.of(0.0, atStart.getAsDouble()));
    for (double spent = 0; spent < LONGEST_SECONDS; ) {
      spent += timer.warm(operations, LOOK_SECONDS / operations.size());
      double nanos =
          compiler.nanos().orElseThrow(() -> WorkerFailure.malformed("compiler_nanos is gone"));
      nanosAt.put(spent, nanos);
      Map.Entry<Double, Double> earlier = nanosAt.floorEntry(spent - window);
      if (earlier != null && Jit.isQuiet(nanos - earlier.getValue(), window)) {
        return Optional.empty();
      }
    }
    return Optional.of(
        CaveatCode.STILL_COMPILING.general(
            "The JIT was still at work after 10 s of calls, so it may get faster yet. Give it a"
                + " longer --warmup-time."));
  }
}
