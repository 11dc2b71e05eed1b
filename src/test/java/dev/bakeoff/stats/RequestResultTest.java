package dev.bakeoff.stats;

import static dev.bakeoff.testing.Mixes.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.RateTry;
import dev.bakeoff.model.RequestFigures;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Trial;
import dev.bakeoff.report.Display;
import dev.bakeoff.testing.Mixes;
import dev.bakeoff.testing.Rendered;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class RequestResultTest {
  private static final String SEARCH = "GET /search";
  private static final RequestFigures ITEMS = request("GET /items", 2000, 5, 0);

  private static Run mix(int rounds, Function<Trial, RequestFigures> search) {
    return Mixes.of(rounds, trial -> List.of(ITEMS, search.apply(trial)), "old", "new");
  }

  private static RequestFigures tenTimesSlowerInNew(Trial trial) {
    return request(SEARCH, 20, trial.contender() == 0 ? 20 : 200, 0);
  }

  private static List<RequestResult> requests(Run run) {
    return RequestResult.of(Analysis.of(run).cases().get(0), run.study());
  }

  private static List<Comparison> search(Run run) {
    return RequestResult.named(requests(run), SEARCH).orElseThrow().comparisons("new");
  }

  @Test
  void theRoundIsTheSampleAndTheRequestsShareTheErrorLevel() {
    double[] millis = {20, 40, 80};
    Run run =
        mix(
            3,
            trial ->
                request(SEARCH, 5000, trial.contender() == 0 ? 10 : millis[trial.round() - 1], 0));
    Comparison mean = search(run).get(0);

    // With two degrees of freedom, Student's quantile at 1 - 0.045 / 2 is 6.554.
    double reach = Math.exp(6.554 * Math.log(2) / Math.sqrt(3));
    assertThat(mean.level()).isCloseTo(1 - 0.045 / 2, within(1e-12));
    assertThat(mean.estimate()).isCloseTo(4, within(0.01));
    assertThat(mean.interval()).isNotNull();
    assertThat(mean.interval().high()).isCloseTo(4 * reach, within(0.2));
    assertThat(mean.verdict()).isEqualTo(Verdict.UNDECIDED);
  }

  @Test
  void aPercentileWithTooFewRequestsBeyondItDecidesNothing() {
    assertThat(search(mix(6, RequestResultTest::tenTimesSlowerInNew)))
        .extracting(each -> each.metric().name() + " " + each.verdict())
        .containsExactly("latency_mean WORSE", "latency_p50 WORSE", "latency_p99 UNDECIDED");
  }

  @Test
  void aRoundInWhichEitherNeverSentItIsLeftOut() {
    // The machine is ten times slower in each round, so rounds that were paired wrongly would show.
    Run run =
        mix(
            6,
            trial ->
                request(
                    SEARCH,
                    trial.round() == 1 + trial.contender() ? 0 : 3,
                    Math.pow(10, trial.round() - 2),
                    0));
    assertThat(search(run).get(0).estimate()).isEqualTo(1);
    assertThat(search(run).get(0).verdict()).isEqualTo(Verdict.SAME);
  }

  @Test
  void aRequestThatWasSentInUnderThreeRoundsHasNoInterval() {
    Run run =
        mix(6, trial -> trial.round() > 2 ? request(SEARCH, 0, 1, 0) : tenTimesSlowerInNew(trial));
    assertThat(search(run).get(0).interval()).isNull();
  }

  @Test
  void aRequestThatOnlyOneContenderHasIsNotCompared() {
    Run run = mix(6, trial -> request(trial.contender() == 0 ? "GET /find" : SEARCH, 20, 20, 0));
    assertThat(search(run)).isEmpty();
    assertThat(Rendered.terminal(Analysis.of(run), Display.PLAIN)).contains("GET /find", SEARCH);
  }

  @Test
  void aServerThatTurnsRequestsAwayIsNotCalledBetter() {
    Run shedding =
        mix(
            6,
            trial ->
                trial.contender() == 0 ? request(SEARCH, 20, 50, 0) : request(SEARCH, 15, 5, 5));
    assertThat(search(shedding)).extracting(Comparison::verdict).containsOnly(Verdict.UNDECIDED);

    Run alike = mix(6, trial -> request(SEARCH, 15, trial.contender() == 0 ? 50 : 5, 5));
    assertThat(search(alike).get(0).verdict()).isEqualTo(Verdict.BETTER);
  }

  @Test
  void timeOutsCountAsSlowAnswers() {
    RequestFigures timedOut =
        new RequestFigures(SEARCH, 20, 20, request(SEARCH, 20, 900, 0).latencies());
    Run run = mix(6, trial -> trial.contender() == 0 ? request(SEARCH, 20, 50, 0) : timedOut);
    assertThat(search(run).get(0).verdict()).isEqualTo(Verdict.WORSE);
  }

  @Test
  void anInvalidContenderGetsNoVerdict() {
    Run run =
        Mixes.changing(
            mix(6, RequestResultTest::tenTimesSlowerInNew),
            trial ->
                trial.contender() == 0
                    ? trial
                    : trial.with(trial.outcome().withCaveat(CaveatCode.OVERLOADED.general("No."))));
    assertThat(search(run)).isEmpty();
  }

  @Test
  void latenciesAtEachContendersOwnHighestRateAreNotCompared() {
    List<RateTry> tries = List.of(new RateTry(100, 0.01, 0.02, 0, true, List.of()));
    Run run =
        Mixes.changing(
            mix(6, RequestResultTest::tenTimesSlowerInNew),
            trial -> trial.with(trial.outcome().with(Fact.RATE_TRIES, tries)));
    assertThat(requests(run)).isEmpty();
  }

  @Test
  void aJournalOfTheFirstReleaseHasAllThatIsNeeded() {
    Run run = JournalReader.read(Path.of("src/test/resources/journals/0.1.0/services.jsonl"));
    assertThat(requests(run))
        .hasSize(2)
        .allSatisfy(request -> assertThat(request.comparisons("two")).hasSize(3));
  }

  @Test
  void everyReportNamesASlowRequestThatTheWholeHides() {
    Analysis analysis = Analysis.of(mix(6, RequestResultTest::tenTimesSlowerInNew));
    assertThat(
            List.of(
                Rendered.terminal(analysis, Display.PLAIN),
                Rendered.export("--export-markdown", analysis),
                Rendered.page(analysis)))
        .allSatisfy(
            report ->
                assertThat(report).contains("new is 10× slower than old for GET /search", "worse"));
  }

  @Test
  void verdictsGetATableOfTheirOwnWhereTheLineIsTooShort() {
    Run run =
        Mixes.of(
            6,
            trial -> List.of(ITEMS, tenTimesSlowerInNew(trial)),
            "http://localhost:8001/",
            "http://localhost:8002/");
    String report = Rendered.terminal(Analysis.of(run), Display.PLAIN);
    assertThat(report.lines()).allMatch(line -> line.length() <= 80);
    assertThat(report)
        .containsPattern("GET /search\n  http://localhost:8002/  10× slower .* worse\n");
  }
}
