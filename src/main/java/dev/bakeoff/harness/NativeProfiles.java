package dev.bakeoff.harness;

import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Frame;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Profile;
import dev.bakeoff.process.Exit;
import dev.bakeoff.process.OwnFault;
import dev.bakeoff.profile.SampledCase;
import dev.bakeoff.profile.SampledProgram;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The profiled trials of one contender's programs of Google Benchmark or of criterion. */
final class NativeProfiles {
  /** A benchmark's rivals have other harnesses, and meet here by its name. */
  private static final class Cases {
    private final Map<String, SampledCase> byName = new HashMap<>();
  }

  /**
   * One run of a benchmark's program.
   *
   * @param timedSeconds how long the harness's clock ran in all
   */
  record Run(Outcome outcome, @Nullable Exit exit, double timedSeconds) {
    static Run failed(String reason) {
      return new Run(Outcome.failed(reason), null, 0);
    }
  }

  private final Project project;
  private final Map<String, SampledProgram> programs = new HashMap<>();

  NativeProfiles(Project project) {
    this.project = project;
  }

  /**
   * @param options more of async-profiler's
   * @param trial runs the program, once it has passed its variables through the given function
   * @param timedPart cuts a stack down to what the harness times, which may be nothing
   */
  Outcome profile(
      Benchmark benchmark,
      Attempt attempt,
      String options,
      Function<UnaryOperator<Map<String, String>>, Run> trial,
      UnaryOperator<List<Frame>> timedPart) {
    Outcome outcome;
    try {
      outcome =
          sampled(benchmark)
              .profile(
                  attempt.round(),
                  options,
                  sampling -> {
                    Run run = trial.apply(sampling::environment);
                    double wall =
                        run.exit == null ? 1 : run.exit.usage().getOrDefault(Metric.WALL_TIME, 1.0);
                    return new SampledProgram.Ended(run.outcome, run.exit, run.timedSeconds / wall);
                  });
    } catch (IOException e) {
      throw OwnFault.cannot("keep the samples of " + benchmark.name() + " in $TMPDIR", e);
    }
    Profile whole = outcome.get(Fact.PROFILE).orElse(null);
    if (whole == null) {
      return outcome;
    }
    List<Frame> waiting = List.of(Frame.WAITING);
    List<Frame> kept = attempt.isByCpuClock() ? List.of() : waiting;
    return outcome.with(
        Fact.PROFILE, whole.mapped(stack -> stack.equals(waiting) ? kept : timedPart.apply(stack)));
  }

  private SampledProgram sampled(Benchmark benchmark) {
    Cases cases = project.context().shared(Cases.class, context -> new Cases());
    return programs.computeIfAbsent(
        benchmark.name(),
        name ->
            cases.byName.computeIfAbsent(name, it -> new SampledCase()).add(project.context(), 0));
  }
}
