package dev.bakeoff.stats;

import static dev.bakeoff.testing.Mixes.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.Gate;
import dev.bakeoff.model.RequestFigures;
import dev.bakeoff.model.Run;
import dev.bakeoff.report.GateSentences;
import dev.bakeoff.stats.RegressionGate.Decision;
import dev.bakeoff.testing.Gates;
import dev.bakeoff.testing.Mixes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The gate on servers of equal throughput, where only single requests differ. */
class RequestGateTest {
  private static final String SEARCH = "GET /search";
  private static final Gate.Limit WHOLE = new Gate.Limit(null, null, 0.05);

  /** In each round, new takes so many times as long for /search, of which it gets 20. */
  private static Run searchSlowerBy(double... factors) {
    return Mixes.of(
        factors.length,
        trial ->
            List.of(
                request("GET /items", 2000, 5, 0),
                request(
                    SEARCH, 20, trial.contender() == 0 ? 20 : 20 * factors[trial.round() - 1], 0)),
        "old",
        "new");
  }

  private static RegressionGate judge(Run run, Gate.Limit... limits) {
    return Analysis.of(run).gated(Gates.of(limits)).gate();
  }

  private static boolean mayStopEarly(Run run) {
    CaseRecord record = run.cases().get(0);
    Ending settled = new Ending(Ending.Reason.SETTLED, List.of());
    return RegressionGate.isDecided(
        CaseResult.of(new CaseRecord(record.header(), record.trials(), settled), run.study()),
        run.study().with(Gates.of(WHOLE)));
  }

  @Test
  void aRareRequestThatIsSurelyPastTheLimitTripsAndIsNamed() {
    RegressionGate gate = judge(searchSlowerBy(9, 10, 11, 9, 10, 11), WHOLE);
    assertThat(gate.decision()).isEqualTo(Decision.TRIPPED);
    assertThat(GateSentences.of(gate).reason()).contains(SEARCH);
  }

  @Test
  void aLimitOnTheRequestsMeanReplacesThatOfTheWhole() {
    Run doubled = searchSlowerBy(2, 2, 2, 2, 2, 2);
    assertThat(judge(doubled, WHOLE, new Gate.Limit("latency_mean", SEARCH, 1.5)).decision())
        .isEqualTo(Decision.PASSED);
    assertThat(judge(doubled, new Gate.Limit("latency_p50", SEARCH, 0.5)).decision())
        .isEqualTo(Decision.TRIPPED);
    assertThat(judge(doubled, new Gate.Limit("throughput", null, 0.05)).decision())
        .isEqualTo(Decision.PASSED);
  }

  @Test
  void aLimitOnAThinPercentileNeitherPassesNorTrips() {
    Gate.Limit p99 = new Gate.Limit("latency_p99", SEARCH, 0.1);
    assertThat(List.of(searchSlowerBy(1, 1, 1, 1), searchSlowerBy(9, 9, 9, 9)))
        .allSatisfy(run -> assertThat(judge(run, p99).decision()).isEqualTo(Decision.UNDECIDED));
  }

  /** Six rounds, in each of which the two have these figures for /search. */
  private static Run searching(RequestFigures old, RequestFigures changed) {
    return Mixes.of(
        6,
        trial -> List.of(request("GET /items", 2000, 5, 0), trial.contender() == 0 ? old : changed),
        "old",
        "new");
  }

  private static RequestFigures timingOutAfter(double millis) {
    return new RequestFigures(SEARCH, 20, 20, request(SEARCH, 20, millis, 0).latencies());
  }

  @Test
  void aRequestThatBreaksPassesNoLimit() {
    List<Gate.Limit> limits =
        List.of(
            WHOLE,
            new Gate.Limit("throughput", null, 0.05),
            new Gate.Limit("latency_mean", SEARCH, 0.05));
    for (RequestFigures broken :
        List.of(request(SEARCH, 0, 20, 20), request(SEARCH, 10, 20, 10), timingOutAfter(20.5))) {
      Run run = searching(request(SEARCH, 20, 20, 0), broken);
      assertThat(mayStopEarly(run)).isFalse();
      for (Gate.Limit limit : limits) {
        assertThat(GateSentences.of(judge(run, limit)).headline())
            .startsWith("Gate undecided: new has more errors than old for GET /search (")
            .contains(6 * broken.errors() + " of 120, against 0 of 120");
      }
    }
  }

  @Test
  void timeOutsThatArePastTheLimitTrip() {
    Run run = searching(request(SEARCH, 20, 20, 0), timingOutAfter(300));
    assertThat(judge(run, WHOLE).decision()).isEqualTo(Decision.TRIPPED);
  }

  @Test
  void errorsThatAreFewerOrWithinChanceStillPass() {
    assertThat(
            List.of(
                searching(request(SEARCH, 0, 20, 20), request(SEARCH, 20, 20, 0)),
                searching(request(SEARCH, 0, 20, 20), request(SEARCH, 0, 20, 20)),
                searching(request(SEARCH, 9, 20, 1), request(SEARCH, 8, 20, 2))))
        .allSatisfy(run -> assertThat(judge(run, WHOLE).decision()).isEqualTo(Decision.PASSED));
  }

  @Test
  void aCaseGoesOnWhileARequestLooksPastTheLimit() {
    assertThat(mayStopEarly(searchSlowerBy(0.8, 30, 2, 12, 1, 20))).isFalse();
    assertThat(mayStopEarly(searchSlowerBy(0.8, 1.2, 0.9, 1.1, 1, 1))).isTrue();
  }

  @Test
  void equalServersWithManyNoisyRequestsRarelyTrip() {
    Random random = new Random(24);
    List<Decision> decisions = new ArrayList<>();
    for (int study = 0; study < 200; study++) {
      Run run = Mixes.of(6, trial -> noisy(random), "old", "new");
      decisions.add(judge(run, WHOLE).decision());
    }
    assertThat(Collections.frequency(decisions, Decision.TRIPPED)).isLessThanOrEqualTo(10);
    assertThat(Collections.frequency(decisions, Decision.PASSED)).isGreaterThanOrEqualTo(180);
  }

  /** As many as a replay has, each drawn a few times or not at all, with a skewed latency. */
  private static List<RequestFigures> noisy(Random random) {
    return IntStream.range(0, 13)
        .mapToObj(i -> request("GET /" + i, random.nextInt(10), -Math.log(random.nextDouble()), 0))
        .toList();
  }
}
