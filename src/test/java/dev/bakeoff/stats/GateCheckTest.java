package dev.bakeoff.stats;

import static dev.bakeoff.testing.Gates.FIVE_PERCENT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.Gate;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Shard;
import dev.bakeoff.report.GateSentences;
import dev.bakeoff.stats.RegressionGate.Decision;
import dev.bakeoff.stats.RegressionGate.Finding;
import dev.bakeoff.stats.RegressionGate.Ruling;
import dev.bakeoff.testing.Gates;
import dev.bakeoff.testing.Runs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Every case has ten rounds, so an interval reaches 2.33 standard errors at the level 0.045, 2.75
 * at a half of that, 3.46 at a sixth, and 4.78 at the 0.001 of an early look.
 */
class GateCheckTest {
  private static final Gate.Limit TIME = new Gate.Limit(null, null, 0.05);
  private static final Gate.Limit MEMORY = new Gate.Limit("peak_rss", null, 0.10);

  /** Ten values with this geometric mean, whose logarithms have this standard error. */
  private static double[] around(double ratio, double error) {
    return IntStream.range(0, 10)
        .mapToDouble(round -> ratio * Math.exp((round % 2 == 0 ? -3 : 3) * error))
        .toArray();
  }

  private static Runs pair(double ratio, double error) {
    return Runs.ofCommands().contender("old", around(1, 0)).contender("new", around(ratio, error));
  }

  /** A pair whose other metric goes from the one value to the other. */
  private static Runs pair(double ratio, double error, Metric other, double from, double to) {
    return Runs.ofCommands()
        .also(other, from)
        .contender("old", around(1, 0))
        .also(other, to)
        .contender("new", around(ratio, error));
  }

  private static RegressionGate gate(Runs runs, Gate.Limit... limits) {
    return runs.analysis().gated(Gates.of(limits)).gate();
  }

  private static Decision endedBy(Ending.Reason reason, Runs runs) {
    return ended(reason, runs).gate().decision();
  }

  private static boolean stopsEarly(Runs runs) {
    Analysis look = ended(Ending.Reason.SETTLED, runs);
    return RegressionGate.isDecided(look.cases().get(0), look.run().study());
  }

  private static Analysis ended(Ending.Reason reason, Runs runs) {
    Run run = runs.run();
    CaseRecord record = run.cases().get(0);
    CaseRecord ended =
        new CaseRecord(record.header(), record.trials(), new Ending(reason, List.of()));
    return Analysis.of(new Run(run.study(), run.provenance(), List.of(ended)).with(FIVE_PERCENT));
  }

  private static Decision amongSix(Runs runs) {
    List<Runs> cases = new ArrayList<>(Collections.nCopies(5, pair(1, 0)));
    cases.add(runs);
    return Runs.suite(cases).gated(FIVE_PERCENT).gate().decision();
  }

  @Test
  void aTripByTheEstimateSaysSo() {
    assertThat(GateSentences.of(gate(pair(1.12, 0.036), TIME)).headline())
        .isEqualTo(
            "Gate tripped: new is 12% slower than old (at least 3.0% slower); the limit is 5%. The"
                + " rounds ended with the limit inside its interval, so the estimate decides.");
  }

  @ParameterizedTest
  @EnumSource(names = {"BUDGET", "RUNS", "TIME_LIMIT", "INTERRUPTED"})
  void theEstimateTripsHoweverTheTimeRanOut(Ending.Reason reason) {
    assertThat(endedBy(reason, pair(1.12, 0.036))).isEqualTo(Decision.TRIPPED);
  }

  @Test
  void anEarlyStopNeedsTheWholeInterval() {
    // At an early look these are from 1.8% and from 6.8% worse.
    assertThat(stopsEarly(pair(1.12, 0.02))).isFalse();
    assertThat(stopsEarly(pair(1.12, 0.01))).isTrue();
  }

  @Test
  void aSavedRunThatSettledWithoutAGateHasNoMoreTimeEither() {
    assertThat(endedBy(Ending.Reason.SETTLED, pair(1.12, 0.02))).isEqualTo(Decision.TRIPPED);
  }

  @Test
  void theEstimateTripsOnlyIfItIsPastTheLimitAndSurelyWorse() {
    assertThat(gate(pair(1.12, 0.06), TIME).decision()).isEqualTo(Decision.UNDECIDED);
    assertThat(gate(pair(1.04, 0.01), TIME).decision()).isEqualTo(Decision.UNDECIDED);
  }

  @Test
  void aShardWithSomeOfTheRoundsLeavesTheEstimateToThePool() {
    Run run = pair(1.12, 0.036).run();
    List<Decision> decisions = new ArrayList<>();
    for (Shard.By by : List.of(Shard.By.ROUNDS, Shard.By.CASES)) {
      Run part = Runs.asShard(run, new Shard(1, 2, by, by == Shard.By.CASES ? 2 : 1), FIVE_PERCENT);
      decisions.add(Analysis.of(part).gate().decision());
    }
    assertThat(decisions).containsExactly(Decision.UNDECIDED, Decision.TRIPPED);
  }

  @Test
  void casesShareTheLevelForTrippingButNotForPassing() {
    assertThat(amongSix(pair(1.12, 0.036))).isEqualTo(Decision.UNDECIDED);
    // It is at most 4.8% worse, which a sixth of the level would make 7.2%.
    assertThat(amongSix(pair(1, 0.02))).isEqualTo(Decision.PASSED);
  }

  @Test
  void soDoContendersAndLimits() {
    assertThat(gate(pair(1, 0.02).contender("third", around(1, 0.02)), TIME).decision())
        .isEqualTo(Decision.PASSED);
    assertThat(gate(pair(1, 0.02, Metric.PEAK_RSS, 9, 9), TIME, MEMORY).decision())
        .isEqualTo(Decision.PASSED);
    // It is 2.5 standard errors from no change.
    Runs barelyWorse = pair(1.12, 0.045, Metric.PEAK_RSS, 9, 9);
    assertThat(gate(barelyWorse, TIME).decision()).isEqualTo(Decision.TRIPPED);
    assertThat(gate(barelyWorse, TIME, MEMORY).decision()).isEqualTo(Decision.UNDECIDED);
    assertThat(gate(barelyWorse.contender("third", around(1, 0)), TIME).decision())
        .isEqualTo(Decision.UNDECIDED);
  }

  @Test
  void oneLimitTripsTheWholeAndEachHasItsOwnDecision() {
    RegressionGate gate = gate(pair(1, 0, Metric.PEAK_RSS, 100, 120), MEMORY, TIME);
    assertThat(GateSentences.of(gate).headline())
        .isEqualTo(
            "Gate tripped: new is 20% larger than old in peak_rss (at least 20.0% larger, allowing"
                + " for all checks); the limit is 10%.");
    assertThat(gate.only(TIME).decision()).isEqualTo(Decision.PASSED);
    assertThat(gate.limit()).isEqualTo(0.05);
  }

  @Test
  void aPassNamesTheCallThatIsClosestToItsOwnLimit() {
    assertThat(
            GateSentences.of(gate(pair(1.04, 0, Metric.PEAK_RSS, 100, 106), MEMORY, TIME)).reason())
        .startsWith(
            "all 2 comparisons are within their limits. At the closest, new is 4.0% slower");
  }

  @Test
  void ofTwoLimitsOnOneMetricTheStricterHolds() {
    Gate.Limit strict = new Gate.Limit("peak_rss", null, 0.02);
    assertThat(Gates.of(MEMORY, TIME, strict).limits()).containsExactly(strict, TIME);
    assertThat(Gates.of(strict, TIME, MEMORY).limits()).containsExactly(strict, TIME);
  }

  @Test
  void aMetricThatNoTrialHasNeverPassesAndLeadsTheReason() {
    assertThat(GateSentences.of(gate(pair(1, 0), TIME, MEMORY)).headline())
        .isEqualTo("Gate undecided: new was not checked in peak_rss, since that was not measured.");
  }

  @Test
  void aCaseWithoutTheMetricIsNamedAndDoesNotCount() {
    List<Runs> cases = List.of(pair(1, 0, Metric.PEAK_RSS, 9, 9), pair(1, 0).parameter("n", "2"));
    GateSentences gate = GateSentences.of(Runs.suite(cases).gated(Gates.of(MEMORY)).gate());
    assertThat(gate.decision()).isEqualTo(Decision.PASSED);
    assertThat(gate.others())
        .containsExactly("new was not checked in peak_rss at n=2, since that was not measured.");
  }

  @Test
  void aMetricThatOnlyOneOfTheTwoHasDoesNotPass() {
    Runs lopsided =
        Runs.ofCommands()
            .contender("old", 1, 1, 1)
            .also(Metric.PEAK_RSS, 9)
            .contender("new", 1, 1, 1);
    List<Runs> cases = List.of(pair(1, 0, Metric.PEAK_RSS, 9, 9), lopsided);
    assertThat(Runs.suite(cases).gated(Gates.of(MEMORY)).gate().findings())
        .extracting(Finding::ruling)
        .containsExactly(Ruling.PASSED, Ruling.NOT_COMPARED);
  }

  @Test
  void whereHigherIsBetterAFallTrips() {
    Metric hits = new Metric("hits", "1", Metric.Better.HIGHER, false);
    Gate.Limit limit = new Gate.Limit("hits", null, 0.10);
    assertThat(gate(pair(1, 0, hits, 100, 89), limit).decision()).isEqualTo(Decision.TRIPPED);
    assertThat(gate(pair(1, 0, hits, 100, 90), limit).decision()).isEqualTo(Decision.PASSED);
    assertThat(gate(pair(1, 0, hits, 100, 300), limit).decision()).isEqualTo(Decision.PASSED);
  }

  @Test
  void anyRiseFromZeroIsPastEveryLimit() {
    Metric errors = Metric.count("errors");
    Gate.Limit limit = new Gate.Limit("errors", null, 9);
    assertThat(gate(pair(1, 0, errors, 0, 0), limit).decision()).isEqualTo(Decision.PASSED);
    assertThat(GateSentences.of(gate(pair(1, 0, errors, 0, 2), limit)).headline())
        .isEqualTo(
            "Gate tripped: new is 2 higher than old in errors; the limit is 900%"
                + " of a baseline of zero.");
  }

  @Test
  void oneTrialDecidesAnExactMetric() {
    Metric size = new Metric("size", "B", Metric.Better.LOWER, true);
    Runs once = Runs.ofCommands().also(size, 1000).contender("old", 1).also(size, 1001);
    once.contender("new", 1);
    assertThat(gate(once, new Gate.Limit("size", null, 0)).decision()).isEqualTo(Decision.TRIPPED);
    assertThat(gate(once, new Gate.Limit("size", null, 0.001)).decision())
        .isEqualTo(Decision.PASSED);
  }
}
