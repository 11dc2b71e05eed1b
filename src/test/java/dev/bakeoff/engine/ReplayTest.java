package dev.bakeoff.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.Gate;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Shard;
import dev.bakeoff.shard.Shards;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Comparison;
import dev.bakeoff.stats.RegressionGate;
import dev.bakeoff.stats.Verdict;
import dev.bakeoff.testing.Gates;
import dev.bakeoff.testing.Runs;
import dev.bakeoff.testing.Scripted;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Replays recorded timings of one unchanged command, so every difference is one that we put in. */
@ParameterizedClass
@ValueSource(strings = {"gzip", "python-start"})
class ReplayTest {
  private static final int SEEDS = 1000;
  private final double[] timings;

  ReplayTest(String name) throws IOException {
    timings = Timings.recorded(name);
  }

  /**
   * For each seed, what {@code question} makes of a run; {@code factors} scale each contender by
   * round.
   */
  private <T> List<T> replay(
      StoppingRule rule, Function<Analysis, T> study, IntToDoubleFunction... factors) {
    return replay(List.of(rule), study, factors);
  }

  private <T> List<T> replay(
      List<StoppingRule> rules, Function<Analysis, T> study, IntToDoubleFunction... factors) {
    return IntStream.rangeClosed(1, SEEDS)
        .parallel()
        .mapToObj(
            seed -> {
              int[] next = {new SplittableRandom(seed).split().nextInt(timings.length)};
              List<IntToDoubleFunction> scripts =
                  Arrays.stream(factors)
                      .<IntToDoubleFunction>map(
                          factor ->
                              round ->
                                  timings[next[0]++ % timings.length] * factor.applyAsDouble(round))
                      .toList();
              return study.apply(Analysis.of(Scripted.run(rules, seed, true, scripts)));
            })
        .toList();
  }

  private <T> double share(String what, List<T> runs, Predicate<T> event) {
    double share = runs.stream().filter(event).count() / (double) runs.size();
    System.out.println(timings.length + " timings, " + what + ": " + share);
    return share;
  }

  /** The decisions of a 5% gate on a contender that takes {@code ratio} times as long. */
  private List<RegressionGate.Decision> gate(double ratio) {
    return replay(
        StoppingRule.SHORT_TRIALS.gated(Gates.FIVE_PERCENT),
        analysis -> analysis.gated(Gates.FIVE_PERCENT).gate().decision(),
        round -> 1,
        round -> ratio);
  }

  /** What a run found. A replay is slow, so each answers several questions. */
  private record Findings(boolean differs, boolean worse, boolean covers, boolean drifts) {
    static Findings of(CaseResult result, double trueRatio) {
      List<Verdict> verdicts = result.comparisons().stream().map(Comparison::verdict).toList();
      return new Findings(
          verdicts.contains(Verdict.BETTER) || verdicts.contains(Verdict.WORSE),
          verdicts.get(0) == Verdict.WORSE,
          result.comparisons().get(0).interval().contains(trueRatio),
          result.caveats().stream().anyMatch(caveat -> caveat.code().equals("drift")));
    }
  }

  private List<Findings> findings(double trueRatio, IntToDoubleFunction... factors) {
    return replay(
        StoppingRule.SHORT_TRIALS,
        analysis -> Findings.of(analysis.cases().get(0), trueRatio),
        factors);
  }

  @Test
  void twoEqualsAreRarelyCalledDifferentOrDrifting() {
    List<Findings> runs = findings(1, round -> 1, round -> 1);
    assertThat(share("2 equals differ", runs, Findings::differs)).isLessThanOrEqualTo(0.065);
    assertThat(share("covers 1.0", runs, Findings::covers)).isGreaterThanOrEqualTo(0.93);
    assertThat(share("no leak drifts", runs, Findings::drifts)).isLessThanOrEqualTo(0.065);
  }

  @Test
  void fiveEqualsAreRarelyCalledDifferent() {
    IntToDoubleFunction[] equal = new IntToDoubleFunction[5];
    Arrays.fill(equal, (IntToDoubleFunction) round -> 1);
    assertThat(share("5 equals differ", findings(1, equal), Findings::differs))
        .isLessThanOrEqualTo(0.065);
  }

  @ParameterizedTest
  @ValueSource(doubles = {1.01, 1.02, 1.05})
  void intervalsCoverTheTrueRatio(double ratio) {
    List<Findings> runs = findings(ratio, round -> 1, round -> ratio);
    assertThat(share("covers " + ratio, runs, Findings::covers)).isGreaterThanOrEqualTo(0.93);
  }

  @Test
  void extendingThreeTimesInSearchOfAWinnerRarelyFindsAFalseOne() {
    List<StoppingRule> rules = Stream.of(10, 25, 60, 150).map(Scripted::exactly).toList();
    List<CaseResult> results =
        replay(rules, analysis -> analysis.cases().get(0), round -> 1, round -> 1);
    assertThat(results)
        .filteredOn(result -> result.winner() == null)
        .isNotEmpty()
        .allMatch(
            result ->
                result.contenders().rounds() == 150
                    && result.comparisons().get(0).level() == 0.999);
    assertThat(share("a winner after extending", results, result -> result.winner() != null))
        .isLessThanOrEqualTo(0.065);
  }

  /** These rounds on each machine. The machines differ in speed, and have these true ratios. */
  private List<CaseResult> pooled(int rounds, double... ratios) {
    return IntStream.rangeClosed(1, SEEDS)
        .parallel()
        .mapToObj(
            seed -> {
              SplittableRandom random = new SplittableRandom(seed).split();
              List<Shards.Named> shards = new ArrayList<>();
              for (int i = 0; i < ratios.length; i++) {
                int[] next = {random.nextInt(timings.length)};
                double slowness = 1 + i * 0.7;
                double ratio = ratios[i];
                IntToDoubleFunction plain = round -> timings[next[0]++ % timings.length] * slowness;
                Run run =
                    Scripted.run(
                        Scripted.exactly(rounds),
                        random.nextInt(),
                        true,
                        List.of(plain, round -> plain.applyAsDouble(round) * ratio));
                Run part =
                    Runs.asShard(
                        run, new Shard(i + 1, ratios.length, Shard.By.ROUNDS, 1), Gate.NONE);
                shards.add(new Shards.Named("shard " + i, part));
              }
              return Analysis.of(Shards.pool(shards)).cases().get(0);
            })
        .toList();
  }

  @Test
  void roundsPooledFromFourMachinesKeepTheErrorRatesOfOne() {
    List<CaseResult> equal = pooled(10, 1, 1, 1, 1);
    assertThat(equal).allMatch(result -> result.contenders().rounds() == 40);
    assertThat(share("pooled equals differ", equal, result -> result.winner() != null))
        .isLessThanOrEqualTo(0.065);
    assertThat(
            share(
                "like machines disagree",
                equal,
                result ->
                    result.caveats().stream()
                        .anyMatch(caveat -> caveat.code().equals("machines_disagree"))))
        .isLessThanOrEqualTo(0.065);
    assertThat(
            share(
                "pooled covers",
                pooled(10, 1.03, 1.03, 1.03, 1.03),
                result -> result.comparisons().get(0).interval().contains(1.03)))
        .isGreaterThanOrEqualTo(0.93);
  }

  @Test
  void machinesThatDifferInDirectionNameNoWinner() {
    // A burst of noise can hide which way a machine leans, and more often so in few rounds.
    assertThat(
            share(
                "a winner on opposed machines",
                pooled(30, 0.9, 1.1),
                result -> result.winner() != null))
        .isLessThan(0.01);
    assertThat(
            share(
                "a winner on opposed machines in ten rounds",
                pooled(10, 0.9, 1.1),
                result -> result.winner() != null))
        .isLessThanOrEqualTo(0.025);
    // The average is truly worse here, so a winner is named whenever noise hides the fourth
    // machine.
    assertThat(
            share(
                "a winner on three against one",
                pooled(10, 1.2, 1.2, 1.2, 0.9),
                result -> result.winner() != null))
        .isLessThan(0.15);
  }

  @Test
  void threePercentIsFoundAndCovered() {
    List<Findings> runs = findings(1.03, round -> 1, round -> 1.03);
    assertThat(share("finds 3%", runs, Findings::worse)).isGreaterThanOrEqualTo(0.95);
    assertThat(share("covers 1.03", runs, Findings::covers)).isGreaterThanOrEqualTo(0.93);
  }

  @Test
  void aLeakGetsDrift() {
    List<Findings> runs = findings(1, round -> 1, round -> 1 + 0.02 * (round - 1));
    assertThat(share("leak drifts", runs, Findings::drifts)).isGreaterThanOrEqualTo(0.90);
  }

  @Test
  void atItsLimitTheGateRarelyPasses() {
    List<RegressionGate.Decision> decisions = gate(1.05);
    // When the time is up the estimate decides, and here it is past the limit half the time.
    assertThat(share("5% trips", decisions, RegressionGate.Decision.TRIPPED::equals))
        .isBetween(0.40, 0.60);
    assertThat(share("5% passes", decisions, RegressionGate.Decision.PASSED::equals))
        .isLessThanOrEqualTo(0.04);
  }

  @Test
  void awayFromItsLimitTheGateDecides() {
    assertThat(share("equals pass", gate(1), RegressionGate.Decision.PASSED::equals))
        .isGreaterThanOrEqualTo(0.95);
    assertThat(share("2% trips", gate(1.02), RegressionGate.Decision.TRIPPED::equals))
        .isLessThanOrEqualTo(0.05);
    assertThat(share("8% trips", gate(1.08), RegressionGate.Decision.TRIPPED::equals))
        .isGreaterThanOrEqualTo(0.95);
  }

  @Test
  void aHundredUnchangedCasesRarelyTripAGate() {
    assertThat(suitesThatTrip("with the defaults", StoppingRule.SHORT_TRIALS, 0.05))
        .isLessThanOrEqualTo(0.05);
  }

  /**
   * The fewest rounds leave the widest intervals, and at a limit of zero only the error level
   * stands between chance and a trip.
   */
  @ParameterizedTest
  @ValueSource(ints = {6, 10})
  void norDoTheyWhenTheTimeIsUpAfterTheFewestRounds(int rounds) {
    assertThat(suitesThatTrip("in " + rounds + " rounds", Scripted.exactly(rounds), 0))
        .isLessThanOrEqualTo(0.05);
  }

  private double suitesThatTrip(String how, StoppingRule rule, double limit) {
    StoppingRule gated = rule.gated(Gate.onPrimary(limit, false, false));
    List<Boolean> trips =
        IntStream.rangeClosed(1, 100)
            .parallel()
            .mapToObj(seed -> Scripted.suite(gated, seed, hundredUnchangedCases(seed)))
            .map(run -> Analysis.of(run).gate().tripped())
            .toList();
    return share("100 cases trip " + how, trips, tripped -> tripped);
  }

  private List<List<IntToDoubleFunction>> hundredUnchangedCases(int seed) {
    return new SplittableRandom(seed)
        .ints(100, 0, timings.length)
        .mapToObj(
            start -> {
              int[] next = {start};
              IntToDoubleFunction plain = round -> timings[next[0]++ % timings.length];
              return List.of(plain, plain);
            })
        .toList();
  }
}
