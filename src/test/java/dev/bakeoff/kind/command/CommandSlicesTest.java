package dev.bakeoff.kind.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.engine.SlicePolicy;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.testing.ScriptedPilots;
import dev.bakeoff.testing.Studies;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandSlicesTest {
  private static final String TWO = "contenders: {a: x, b: y}";
  private static final List<Outcome> EQUAL = taking(0.1, 0.1);

  @TempDir Path dir;

  private static List<Outcome> taking(double... seconds) {
    return Arrays.stream(seconds)
        .mapToObj(each -> Outcome.measured(Map.of(Metric.WALL_TIME, each, Metric.CPU_TIME, each)))
        .toList();
  }

  /** A machine on which each sort of pilot always gives the same. */
  private record Steady(List<Outcome> whole, List<Outcome> eachAlone, List<Outcome> together)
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

  private CommandSlices policy(String yaml, boolean canStopCommands) throws IOException {
    CaseSpec spec = Studies.plan(dir, yaml).study().cases().get(0);
    return new CommandSlices(
        spec, spec.contenders().stream().map(CommandSettings::of).toList(), () -> canStopCommands);
  }

  private CommandSlices policy(String keys) throws IOException {
    return policy("run: {" + keys + "}\n" + TWO, true);
  }

  private String obstacle(
      String keys, List<Outcome> whole, List<Outcome> alone, List<Outcome> together)
      throws IOException {
    return policy(keys).obstacle(new Steady(whole, alone, together)).orElse("none");
  }

  /** Also checks that no scripted pilot was left out. */
  private String obstacle(ScriptedPilots pilots) throws IOException {
    return pilots.obstacleFoundBy(policy(""));
  }

  /** The pilots that every case begins with: two whole rounds, and a probe of each command. */
  private static ScriptedPilots beginningWith(List<Outcome> outcomes) {
    return new ScriptedPilots().thenWhole(outcomes).thenWhole(outcomes).thenAlone(outcomes);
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
    CommandSlices policy = policy("");
    long sliced = IntStream.range(0, 1000).filter(run -> policy.obstacle(pilots).isEmpty()).count();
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
    assertThat(policy("").wouldApply(List.of(taking(0.1), taking(0.11)))).isTrue();
    assertThat(policy("").wouldApply(List.of(taking(0.1), sleeping))).isFalse();
  }

  @Test
  void slicesAreNotSuggestedWhereTheyWouldBeRefused() throws IOException {
    assertThat(policy("").wouldApply(List.of(taking(0.1), taking(0.2)))).isFalse();
    assertThat(policy("").wouldApply(List.of(taking(0.01), taking(0.01)))).isFalse();
    assertThat(policy("tree-memory: true").wouldApply(List.of(taking(0.1), taking(0.1)))).isFalse();
  }

  @Test
  void anObstacleInTheSettingsCostsNoPilot() throws IOException {
    ScriptedPilots none = new ScriptedPilots();
    assertThat(none.obstacleFoundBy(policy(TWO, false))).contains("needs Linux");
    assertThat(none.obstacleFoundBy(policy("keep-processes: true"))).contains("--keep-processes");
    String withService = "contenders: {a: x, b: {command: y, services: {db: {start: z}}}}";
    assertThat(none.obstacleFoundBy(policy(withService, true))).contains("own services");
  }

  @Test
  void aColdFirstPilotDoesNotCostEqualsTheirSlices() throws IOException {
    assertThat(
            obstacle(
                new ScriptedPilots()
                    .thenWhole(taking(5, 0.1))
                    .thenWhole(EQUAL)
                    .thenAlone(EQUAL)
                    .thenTogether(EQUAL)))
        .isEqualTo("none");
  }

  @Test
  void aDoubtfulRatioGetsUpToThreeMorePilots() throws IOException {
    List<Outcome> unlike = taking(0.1, 0.2);
    assertThat(obstacle(beginningWith(unlike).thenWhole(EQUAL).thenTogether(EQUAL)))
        .isEqualTo("none");
    assertThat(
            obstacle(beginningWith(unlike).thenWhole(unlike).thenWhole(unlike).thenWhole(unlike)))
        .contains("2.00× as long");
    assertThat(obstacle(beginningWith(taking(0.1, 0.4)))).contains("4.00× as long");
  }

  @Test
  void aMachineThatSpeedsUpAfterTheWholePilotsIsMeasuredAgain() throws IOException {
    List<Outcome> quicker = taking(0.06, 0.06);
    assertThat(
            obstacle(
                beginningWith(EQUAL)
                    .thenTogether(quicker)
                    .thenWhole(quicker)
                    .thenTogether(quicker)))
        .isEqualTo("none");
  }

  @Test
  void theRoundInSlicesCanShowThatCommandsAreUnlike() throws IOException {
    assertThat(obstacle(beginningWith(taking(0.1, 0.14)).thenTogether(taking(0.1, 0.16))))
        .contains("1.60× as long");
  }

  @Test
  void aFailureInAnyPilotIsAnObstacle() throws IOException {
    List<Outcome> oneFails = List.of(EQUAL.get(0), Outcome.failed("exit code 1"));
    List<Outcome> oneLeft = taking(0.1);
    assertThat(obstacle(new ScriptedPilots().thenWhole(oneLeft))).contains("no rival");
    assertThat(obstacle(new ScriptedPilots().thenWhole(EQUAL).thenWhole(oneLeft)))
        .contains("no rival");
    assertThat(obstacle("", EQUAL, oneFails, EQUAL)).contains("stopped and continued");
    assertThat(obstacle("", EQUAL, EQUAL, oneFails)).contains("when they overlap");
    assertThat(obstacle(beginningWith(taking(0.1, 0.2)).thenWhole(oneLeft)))
        .contains("failed in a pilot");
  }

  @Test
  void aCommandThatLeavesProcessesIsNotSliced() throws IOException {
    Outcome leaving = EQUAL.get(1).withCaveat(CaveatCode.LEFT_PROCESSES.general("sleep"));
    assertThat(obstacle(new ScriptedPilots().thenWhole(List.of(EQUAL.get(0), leaving))))
        .contains("leaves processes running");
  }

  @Test
  void aMeasuredTrialThatWaitsMuchGetsACaveat() {
    assertThat(CommandSlices.noteWaiting(EQUAL.get(0), 0.149).caveats()).isEmpty();
    assertThat(CommandSlices.noteWaiting(EQUAL.get(0), 0.15).caveats())
        .extracting("code")
        .containsExactly("shared_slices");
  }
}
