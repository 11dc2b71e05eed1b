package dev.bakeoff.harness;

import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Frame;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Profile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Which part of a program of criterion's is sampled: what lies below its timing loops. */
final class CriterionProfiles {
  private static final String LOOP = "criterion::(bencher::)?(Async)?Bencher::iter.*";

  /** With these, a loop for batches makes its inputs and drops its outputs, both off the clock. */
  private static final String UNTIMED = ".*(::from_iter|::drop_in_place|Drop>::drop)";

  /** Warming up adds at most a fifth to the timed calls. Much more than that is setup. */
  private static final double MOST_SAMPLED_OF_TIMED = 1.4;

  /** In less time than this, a moment of queueing could upset that comparison. */
  private static final double LEAST_TO_JUDGE_SECONDS = 1;

  private final NativeProfiles profiles;

  /** By benchmark, the CPU time of its trials so far: as it was timed, and sampled in batches. */
  private final Map<String, Double> timed = new HashMap<>();

  private final Map<String, Double> batched = new HashMap<>();

  CriterionProfiles(Project project) {
    profiles = new NativeProfiles(project);
  }

  Outcome profile(
      Benchmark benchmark,
      Attempt attempt,
      Function<UnaryOperator<Map<String, String>>, NativeProfiles.Run> trial) {
    Outcome outcome =
        profiles.profile(
            benchmark,
            attempt,
            "",
            trial.andThen(run -> noted(benchmark, run)),
            CriterionProfiles::timedPart);
    Profile batches =
        outcome
            .get(Fact.PROFILE)
            .orElse(Profile.EMPTY)
            .mapped(stack -> isBatched(stack.get(0)) ? stack : List.of());
    double sampled = batched.merge(benchmark.name(), batches.total(), Double::sum);
    double most = MOST_SAMPLED_OF_TIMED * timed.getOrDefault(benchmark.name(), 0.0);
    return outcome.ok() && sampled > Math.max(LEAST_TO_JUDGE_SECONDS, most)
        ? Outcome.failed(
            "much of its time is in the setup of iter_batched, which samples cannot tell from the"
                + " timed part. Make the input once, before b.iter.")
        : outcome;
  }

  private NativeProfiles.Run noted(Benchmark benchmark, NativeProfiles.Run run) {
    Map<Metric, Double> usage = run.exit() == null ? Map.of() : run.exit().usage();
    double onCpu =
        usage.getOrDefault(Metric.CPU_TIME, 1.0) / usage.getOrDefault(Metric.WALL_TIME, 1.0);
    timed.merge(benchmark.name(), run.timedSeconds() * onCpu, Double::sum);
    return run;
  }

  /** The benchmark's closure is mostly inlined into the loop, so the loop's frame is kept. */
  static List<Frame> timedPart(List<Frame> stack) {
    for (int i = 0; i < stack.size(); i++) {
      if (stack.get(i).name().matches(LOOP)) {
        boolean untimed =
            isBatched(stack.get(i))
                && i + 1 < stack.size()
                && stack.get(i + 1).name().matches(UNTIMED);
        return untimed ? List.of() : stack.subList(i, stack.size());
      }
    }
    return List.of();
  }

  private static boolean isBatched(Frame loop) {
    return loop.name().contains("::iter_batched");
  }
}
