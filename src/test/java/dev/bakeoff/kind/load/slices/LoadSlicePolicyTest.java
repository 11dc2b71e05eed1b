package dev.bakeoff.kind.load.slices;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.kind.load.LoadMetrics;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.StudyPlan;
import dev.bakeoff.testing.ScriptedPilots;
import dev.bakeoff.testing.Studies;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The studies here are only planned, so nothing is sent to their addresses. */
class LoadSlicePolicyTest {
  private static final String TWO_SERVERS =
      "contenders: {a: 'http://127.0.0.1:8001', b: 'http://127.0.0.1:8002'}\n";
  private static final String ONE_SERVER =
      "contenders: {a: 'http://127.0.0.1:8001/a', b: 'http://localhost:8001/b'}\n";
  private static final String OWN_SERVICES =
      """
      contenders:
        a: {url: 'http://127.0.0.1:8001', services: {web: {start: x}}}
        b: {url: 'http://127.0.0.1:8002', services: {web: {start: y}}}
      """;

  private static final Outcome USUAL = trial(1, 1000, 0.001);
  private static final List<Outcome> EQUAL = List.of(USUAL, USUAL);

  @TempDir Path dir;

  private static Outcome trial(double seconds, double throughput, double meanLatency) {
    return Outcome.measured(
        Map.of(
            Metric.REQUESTS, seconds * throughput,
            LoadMetrics.THROUGHPUT, throughput,
            LoadMetrics.MEAN, meanLatency));
  }

  private LoadSlicePolicy policy(String yaml) throws IOException {
    StudyPlan plan = Studies.plan(dir, yaml);
    CaseSpec spec = plan.study().cases().get(0);
    return new LoadSlicePolicy(spec, spec, plan.study().options(), plan.deciding());
  }

  /** Fails if any pilot is run. */
  private String obstacleInPlan(String yaml) throws IOException {
    return new ScriptedPilots().obstacleFoundBy(policy(yaml));
  }

  /** Whole trials show equals, and are repeated this often after the round in slices. */
  private static ScriptedPilots inSlices(Outcome rival, int laterRounds) {
    ScriptedPilots pilots =
        new ScriptedPilots().thenWhole(EQUAL).thenTogether(List.of(USUAL, rival));
    for (int i = 0; i < laterRounds; i++) {
      pilots.thenWhole(EQUAL);
    }
    return pilots;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          load: {rate: 100}                                     | the queue that --rate builds
          load: {find-max-rate: true, slo: latency_p99<50ms}    | the queue that --find-max-rate
          load: {burst: 10}                                     | a --burst cannot be divided
          load: {think-time: 10ms}                              | --think-time would pass
          load: {upload-pause: 1s, body: x}                     | a slow client
          """)
  void loadThatWaitsOrQueuesIsNotSliced(String load, String reason) throws IOException {
    assertThat(obstacleInPlan(load + "\n" + TWO_SERVERS)).contains(reason);
    assertThat(policy(load + "\n" + TWO_SERVERS).wouldApply(List.of(EQUAL, EQUAL))).isFalse();
  }

  @Test
  void oneContenderHasNobodyToTakeTurnsWith() throws IOException {
    assertThat(obstacleInPlan("load: {}\ncontenders: {a: 'http://127.0.0.1:8001'}"))
        .contains("only one contender");
  }

  @Test
  void memoryIsNotComparedWhileRivalsSharePages() throws IOException {
    assertThat(obstacleInPlan("load: {}\nprimary: server_pss\n" + OWN_SERVICES))
        .contains("server_pss");
    assertThat(obstacleInPlan("load: {}\nfail-if-worse: [5%, server_pss=5%]\n" + OWN_SERVICES))
        .contains("server_pss");
  }

  @Test
  void aServerMayBeSharedUnlessTrialsStartOrPrepareIt() throws IOException {
    assertThat(inSlices(USUAL, 1).obstacleFoundBy(policy("load: {}\n" + ONE_SERVER)))
        .isEqualTo("none");
    assertThat(obstacleInPlan("load: {prepare: x}\n" + ONE_SERVER))
        .contains("a and b share a server");
    assertThat(obstacleInPlan("load: {}\n" + OWN_SERVICES.replace("8002", "8001")))
        .contains("a and b need the same address");
    assertThat(inSlices(USUAL, 1).obstacleFoundBy(policy("load: {prepare: x}\n" + TWO_SERVERS)))
        .isEqualTo("none");
  }

  /** A slice lasts 20 of the slowest server's latencies, and at least 20 ms. */
  @ParameterizedTest
  @CsvSource({
    "0.101, 0.0001, true",
    "0.099, 0.0001, false",
    "1.01, 0.01, true",
    "0.99, 0.01, false"
  })
  void aTrialMustHoldFiveSlices(double seconds, double rivalsLatency, boolean holds)
      throws IOException {
    List<List<Outcome>> trials =
        List.of(List.of(trial(seconds, 1000, 0.0001)), List.of(trial(10, 100, rivalsLatency)));
    assertThat(policy("load: {}\n" + TWO_SERVERS).wouldApply(trials)).isEqualTo(holds);
  }

  @Test
  void trialsThatAreTooShortCostOnePilot() throws IOException {
    ScriptedPilots pilots = new ScriptedPilots().thenWhole(List.of(USUAL, trial(1, 10, 0.1)));
    assertThat(pilots.obstacleFoundBy(policy("load: {}\n" + TWO_SERVERS)))
        .contains("a slice must last 2", "too short for 5");
  }

  @Test
  void aFailureInAnyPilotIsAnObstacle() throws IOException {
    LoadSlicePolicy policy = policy("load: {}\n" + TWO_SERVERS);
    assertThat(new ScriptedPilots().thenWhole(List.of(USUAL)).obstacleFoundBy(policy))
        .contains("fewer than two");
    assertThat(inSlices(Outcome.failed("port in use"), 0).obstacleFoundBy(policy))
        .contains("failed beside the others");
    assertThat(inSlices(USUAL, 0).thenWhole(List.of(USUAL)).obstacleFoundBy(policy))
        .contains("failed before whole trials had confirmed");
  }

  @Test
  void slicesMayChangeTheRatioByTheMargin() throws IOException {
    Outcome gaining = trial(1, 1100, 0.001);
    assertThat(inSlices(gaining, 3).obstacleFoundBy(policy("margin: 9%\nload: {}\n" + TWO_SERVERS)))
        .contains("away from that in whole trials");
    assertThat(
            inSlices(gaining, 1).obstacleFoundBy(policy("margin: 11%\nload: {}\n" + TWO_SERVERS)))
        .isEqualTo("none");
  }

  @Test
  void serversThatAreStoppedBetweenSlicesAreCheckedOnlyForAGrossError() throws IOException {
    LoadSlicePolicy policy = policy("load: {}\n" + OWN_SERVICES);
    assertThat(inSlices(trial(1, 1190, 0.001), 1).obstacleFoundBy(policy)).isEqualTo("none");
    assertThat(inSlices(trial(1, 1210, 0.001), 3).obstacleFoundBy(policy))
        .contains("away from that in whole trials");
  }

  @Test
  void latenciesMustAgreeTooWhereTheyDecide() throws IOException {
    Outcome slower = trial(1, 1000, 0.002);
    String study = "load: {}\n" + TWO_SERVERS;
    assertThat(inSlices(slower, 1).obstacleFoundBy(policy(study))).isEqualTo("none");
    assertThat(inSlices(slower, 3).obstacleFoundBy(policy("primary: latency_mean\n" + study)))
        .contains("away from that in whole trials");
  }
}
