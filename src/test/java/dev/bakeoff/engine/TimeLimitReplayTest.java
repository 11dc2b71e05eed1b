package dev.bakeoff.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.testing.Scripted;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Under a time limit commands are looked at sooner and for longer, which must cost no accuracy. */
class TimeLimitReplayTest {
  private static final int SEEDS = 1000;

  @ParameterizedTest
  @ValueSource(strings = {"gzip", "python-start"})
  void equalCommandsSeldomHaveAWinner(String name) throws IOException {
    double[] timings =
        Files.readAllLines(Path.of("src/test/resources/timings", name + ".txt")).stream()
            .mapToDouble(line -> Double.parseDouble(line) / 1e6)
            .toArray();
    // The count stands for the time limit. It comes just after the seventh look.
    Options options =
        Options.NONE
            .with(StudyOptions.TIME_LIMIT, Duration.ofHours(1))
            .with(StudyOptions.MAX_RUNS, 650);
    StoppingRule rule = StudyOptions.stoppingRule(options, StoppingRule.SHORT_TRIALS);
    assertThat(rule.firstLook()).isEqualTo(rule.minRounds());
    assertThat(rule.budget()).isInfinite();
    long winners =
        IntStream.rangeClosed(1, SEEDS)
            .parallel()
            .filter(
                seed -> {
                  int[] next = {new SplittableRandom(seed).split().nextInt(timings.length)};
                  IntToDoubleFunction script = round -> timings[next[0]++ % timings.length];
                  return Analysis.of(Scripted.run(rule, seed, true, List.of(script, script)))
                          .cases()
                          .get(0)
                          .winner()
                      != null;
                })
            .count();
    System.out.println(name + ", winners under a time limit: " + winners + " of " + SEEDS);
    // This is 5%, and two standard errors of a count among so many.
    assertThat(winners).isLessThanOrEqualTo(64);
  }
}
