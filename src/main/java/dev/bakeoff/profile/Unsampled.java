package dev.bakeoff.profile;

import dev.bakeoff.model.Frame;
import dev.bakeoff.model.Profile;
import dev.bakeoff.process.RunContext;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Says why samples explain nothing, and what to do. */
final class Unsampled {
  /** One of the system's tools is worth naming as a whole, unless it is nearly all there is. */
  private static final double MOST_NAMELESS_OF_SYSTEM = 0.9;

  private static final double MOST_NAMELESS_OF_OWN = 0.5;

  private static final String NOT_PRELOADED =
      "linked statically, is setuid, or runs without LD_PRELOAD (as after env -i or sudo, or in a"
          + " container). Link it dynamically and run it directly";
  private static final String GO = " For Go, compare benchmarks with: bakeoff suite go";

  private Unsampled() {}

  /** {@code busiest} is the process that used the most CPU time and left no samples. */
  static String why(RunContext context, Optional<ProcessWatch.Watched> busiest) {
    AsyncProfiler profiler = AsyncProfiler.of(context);
    if (profiler.problem().isPresent()) {
      return profiler.problem().get();
    }
    String most = "most of its CPU time could not be sampled";
    String abrupt =
        "is killed, replaces itself, or takes over the sampler's signal. Let it end by exit(), or"
            + " by returning from main"
            + (profiler.followsForks()
                ? "."
                : ". If it forks, install a C compiler (cc), with which Bakeoff can follow forks.");
    if (busiest.isEmpty()) {
      return most
          + ". Perhaps its program spends that time being loaded, and needs more work. Or it is "
          + NOT_PRELOADED
          + ". Or it "
          + abrupt
          + GO;
    }
    return most
        + ", because "
        + busiest.get().program()
        + (busiest.get().hasProfiler() ? " " + abrupt : " is " + NOT_PRELOADED + "." + GO);
  }

  /** The reason, if most of the time is in one binary that has no symbols. */
  static Optional<String> stripped(Profile profile) {
    Map<Frame, Double> nameless = new HashMap<>();
    profile
        .seconds()
        .forEach(
            (stack, seconds) -> {
              Frame charged =
                  stack.stream()
                      .filter(Frame::isOwn)
                      .reduce((a, b) -> b)
                      .orElse(stack.get(stack.size() - 1));
              if (charged.name().endsWith(NativeFrames.NO_SYMBOLS)) {
                nameless.merge(charged, seconds, Double::sum);
              }
            });
    return nameless.entrySet().stream()
        .filter(
            each ->
                each.getValue() / profile.total()
                    > (each.getKey().isOwn() ? MOST_NAMELESS_OF_OWN : MOST_NAMELESS_OF_SYSTEM))
        .findFirst()
        .map(
            each ->
                Binaries.nameOf(each.getKey().file())
                    + " is stripped, so its functions have no names. Build it without strip or -s"
                    + " (for Cargo, strip = false), or install its debug symbols.");
  }
}
