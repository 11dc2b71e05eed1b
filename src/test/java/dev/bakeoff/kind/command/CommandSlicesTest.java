package dev.bakeoff.kind.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bakeoff.engine.SlicePolicy;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.process.Launcher;
import dev.bakeoff.process.Launchers;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.testing.Studies;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandSlicesTest {
  @TempDir Path dir;

  private static List<Outcome> taking(double... seconds) {
    return Arrays.stream(seconds)
        .mapToObj(each -> Outcome.measured(Map.of(Metric.WALL_TIME, each, Metric.CPU_TIME, each)))
        .toList();
  }

  private record Scripted(List<Outcome> whole, List<Outcome> eachAlone, List<Outcome> together)
      implements SlicePolicy.Pilots {}

  /** A machine on which one whole trial in five has a shared core to itself, and is far quicker. */
  private record TwoSpeeds(SplittableRandom random, double[] byItself, double[] inSlices)
      implements SlicePolicy.Pilots {
    private double slowness() {
      return random.nextInt(5) == 0 ? 1 : random.nextDouble(1.5, 1.9);
    }

    @Override
    public List<Outcome> whole() {
      return taking(Arrays.stream(byItself).map(seconds -> seconds * slowness()).toArray());
    }

    @Override
    public List<Outcome> eachAlone() {
      return whole();
    }

    @Override
    public List<Outcome> together() {
      double shared = (slowness() + slowness()) / 2;
      return taking(Arrays.stream(inSlices).map(seconds -> seconds * shared).toArray());
    }
  }

  private <T> T ask(String keys, Function<CommandSlices, T> question) throws IOException {
    CaseSpec spec =
        Studies.plan(dir, "run: {" + keys + "}\ncontenders: {a: x, b: y}").study().cases().get(0);
    try (Launcher launcher = Launchers.best(new Interruption())) {
      assumeTrue(launcher.canSlice(), "this system cannot slice commands");
      return question.apply(
          new CommandSlices(
              spec, spec.contenders().stream().map(CommandSettings::of).toList(), launcher));
    }
  }

  private String obstacle(
      String keys, List<Outcome> whole, List<Outcome> alone, List<Outcome> together)
      throws IOException {
    return ask(keys, slices -> slices.obstacle(new Scripted(whole, alone, together)))
        .orElse("none");
  }

  @ParameterizedTest
  @CsvSource({
    "'', 0.1, 0.14, none",
    "'', 0.1, 0.2, 2.00× as long",
    "'', 0.01, 0.01, under 20 ms",
    "output: out, 0.1, 0.1, the same --output file",
    "tree-memory: true, 0.1, 0.1, --tree-memory",
    "show-output: true, 0.1, 0.1, mixed up"
  })
  void onlyNearTiesThatCannotCollideAreSliced(String keys, double one, double other, String reason)
      throws IOException {
    List<Outcome> pilots = taking(one, other);
    assertThat(obstacle(keys, pilots, pilots, pilots)).contains(reason);
  }

  @Test
  void waitingAloneOrOnlyTogetherIsAnObstacle() throws IOException {
    List<Outcome> computing = taking(0.1, 0.1);
    List<Outcome> waiting =
        List.of(computing.get(0), CommandSlices.noteWaiting(computing.get(1), 0.1));
    assertThat(obstacle("", computing, waiting, computing)).contains("waits instead of computing");
    assertThat(obstacle("", computing, computing, waiting)).contains("when they overlap");
  }

  @ParameterizedTest
  @CsvSource({
    "0.03, none",
    "0.0301, waits instead of computing",
    "0.0349, waits instead of computing"
  })
  void aCommandMayWaitInThreePercentOfItsSlicesAndNoMore(double share, String reason)
      throws IOException {
    List<Outcome> computing = taking(0.1, 0.1);
    List<Outcome> probes =
        List.of(computing.get(0), CommandSlices.noteWaiting(computing.get(1), share));
    assertThat(obstacle("", computing, probes, computing)).contains(reason);
  }

  @ParameterizedTest
  @CsvSource({
    "0.1, 0.05, another time",
    "0.05, 0.05, another time",
    "0.1, 0.2, another time",
    "0.15, 0.16, none"
  })
  void timesThatSlicesChangeAreAnObstacleUnlessAllAreSlowedAlike(
      double one, double other, String reason) throws IOException {
    List<Outcome> whole = taking(0.1, 0.1);
    assertThat(obstacle("", whole, whole, taking(one, other))).contains(reason);
  }

  @ParameterizedTest
  @CsvSource({"0.1, 0.1, 980, 1000", "0.17, 0.17, 0, 0", "0.1, 0.2, 0, 0", "0.1, 0.05, 0, 0"})
  void aLuckyPilotNeitherCostsEqualsTheirSlicesNorGetsThemForOthers(
      double byItself, double inSlices, long fewest, long most) throws IOException {
    SlicePolicy.Pilots pilots =
        new TwoSpeeds(
            new SplittableRandom(1), new double[] {0.1, byItself}, new double[] {0.1, inSlices});
    long sliced =
        ask(
            "",
            slices ->
                IntStream.range(0, 1000).filter(run -> slices.obstacle(pilots).isEmpty()).count());
    assertThat(sliced).isBetween(fewest, most);
  }

  @Test
  void aCommandThatTimesItselfIsNotSliced() throws IOException {
    List<Outcome> pilots =
        taking(0.1, 0.1).stream()
            .map(outcome -> outcome.withValues(Map.of(Metric.seconds("op_time"), 0.09)))
            .toList();
    assertThat(obstacle("", pilots, pilots, pilots)).contains("its clock would run on");
  }

  @Test
  void slicesAreSuggestedOnlyForCommandsThatCompute() throws IOException {
    List<Outcome> sleeping =
        List.of(Outcome.measured(Map.of(Metric.WALL_TIME, 0.1, Metric.CPU_TIME, 0.001)));
    assertThat(
            this.<Boolean>ask("", slices -> slices.wouldApply(List.of(taking(0.1), taking(0.11)))))
        .isTrue();
    assertThat(this.<Boolean>ask("", slices -> slices.wouldApply(List.of(taking(0.1), sleeping))))
        .isFalse();
  }
}
