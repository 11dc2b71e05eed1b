package dev.bakeoff.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Gate;
import dev.bakeoff.model.RequestFigures;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.StepTimes;
import dev.bakeoff.model.Timing;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.stats.Leads;
import dev.bakeoff.stats.Overview;
import dev.bakeoff.stats.Percentiles;
import dev.bakeoff.stats.RegressionGate.Decision;
import dev.bakeoff.testing.Gates;
import dev.bakeoff.testing.Mixes;
import dev.bakeoff.testing.Rendered;
import dev.bakeoff.testing.Streams;
import dev.bakeoff.testing.Streams.Server;
import java.util.List;
import org.junit.jupiter.api.Test;

class StreamVerdictTest {
  private static final Server OLD = new Server("old", 20, 200);
  private static final Server LATE_START = new Server("new", 140, 160);
  private static final Gate.Limit BARE = new Gate.Limit(null, null, 0.1);

  private static CaseResult result(Run run) {
    return Analysis.of(run).cases().get(0);
  }

  private static CaseResult result(Server... servers) {
    return result(Streams.of(servers));
  }

  private static GateSentences gate(Run run, Gate.Limit... limits) {
    return GateSentences.of(Analysis.of(run.with(Gates.of(limits))).gate());
  }

  @Test
  void aStreamThatEndsSoonerButStartsLaterIsNoWinner() {
    CaseResult result = result(OLD, LATE_START);
    assertThat(result.winner()).isNull();
    assertThat(result.inTheRunning()).hasSize(2);
    assertThat(Sentences.verdict(result))
        .isEqualTo(
            "No overall winner: new is 25% faster than old in throughput (25.0% to 25.0%, 95%),"
                + " but its first event comes 7.0× later (7.00× to 7.00×, 95%). To choose, give"
                + " --primary throughput or --primary first_event_mean.");
  }

  @Test
  void noOutputCallsItBetter() {
    Analysis analysis = Analysis.of(Streams.of(OLD, LATE_START));
    assertThat(Rendered.terminal(analysis, Display.PLAIN))
        .contains("mixed", "7.0× slower")
        .doesNotContain("better");
    assertThat(Rendered.page(analysis)).contains(">mixed<").doesNotContain(">better<");
    assertThat(Rendered.export("--export-markdown", analysis))
        .contains("mixed", "No overall winner")
        .doesNotContain("better");
  }

  @Test
  void aWinOnEitherIsAWinIfTheOtherIsTheSame() {
    CaseResult sooner = result(OLD, new Server("new", 10, 201));
    assertThat(sooner.winner()).isEqualTo("new");
    assertThat(Sentences.verdict(sooner))
        .startsWith("new wins by its first event: it is the same as old in throughput, within 2%")
        .contains("and its first event comes 2.0× sooner");
    assertThat(result(OLD, new Server("new", 20, 100)).winner()).isEqualTo("new");
    assertThat(result(OLD, new Server("new", 20, 200)).winner()).isNull();
  }

  @Test
  void aFirstEventThatMayBeWorseHoldsTheWinBack() {
    CaseResult result = result(OLD, new Server("new", 20, 100, 0.1));
    assertThat(result.winner()).isNull();
    assertThat(Sentences.verdict(result))
        .startsWith("Cannot tell: new is 2.0× faster than old")
        .containsPattern("first event comes between \\d+% sooner and \\d+% later");
    assertThat(result.decider().orElseThrow().metric()).isEqualTo(Streams.FIRST_EVENT);
  }

  @Test
  void aFirstEventThatIsEitherBetterOrTheSameDoesNot() {
    CaseResult result = result(OLD, new Server("new", 19.4, 100, 0.03));
    assertThat(result.winner()).isEqualTo("new");
    assertThat(Sentences.verdict(result)).startsWith("new is 2.0× faster").contains("between");
  }

  @Test
  void theTwoQuestionsShareTheErrorLevel() {
    assertThat(result(OLD, LATE_START).judge().alpha()).isEqualTo(0.045 / 2);
    assertThat(result(Streams.choosing("throughput", Streams.of(OLD, LATE_START))).judge().alpha())
        .isEqualTo(0.045);
  }

  @Test
  void aWinnerBeatsEveryRivalAndNotOnlyTheNextBest() {
    Server best = new Server("best", 15, 100);
    CaseResult mixed = result(OLD, best, new Server("eager", 5, 900));
    assertThat(mixed.winner()).isNull();
    assertThat(mixed.inTheRunning()).map(ContenderResult::name).containsExactly("best", "eager");
    assertThat(Sentences.verdict(mixed))
        .startsWith("No overall winner: best is 9.0× faster than eager");
    assertThat(Sentences.verdict(result(OLD, best, LATE_START))).startsWith("best is best: it is");
  }

  @Test
  void aReplyThatComesWholeCannotBeatAStream() {
    CaseResult result = result(OLD, new Server("whole", Double.NaN, 100));
    assertThat(result.winner()).isNull();
    assertThat(Sentences.verdict(result))
        .startsWith("No overall winner")
        .contains("whole does not stream");
    assertThat(result(OLD, new Server("whole", Double.NaN, 400)).winner()).isEqualTo("old");
  }

  @Test
  void aBusyGeneratorForbidsAWinOnTheFirstEvent() {
    Run run =
        Streams.of(OLD, new Server("new", 10, 200))
            .mapped(
                each -> each.with(each.header().with(CaveatCode.GENERATOR_BOUND.general("Busy."))));
    assertThat(result(run).winner()).isNull();
    assertThat(Sentences.verdict(result(run))).startsWith("No winner, for the caveat below");
  }

  @Test
  void aChosenPrimaryDecidesAndTheOtherIsStillTold() {
    Run run = Streams.of(OLD, LATE_START);
    CaseResult byEnd = result(Streams.choosing("latency_mean", run));
    assertThat(byEnd.winner()).isEqualTo("new");
    assertThat(Sentences.verdict(byEnd))
        .endsWith(
            "With new, the first event comes 7.0× later than with old (7.00× to 7.00×, 95%).");
    CaseResult byStart = result(Streams.choosing("first_event_mean", run));
    assertThat(byStart.winner()).isEqualTo("old");
    assertThat(Sentences.verdict(byStart))
        .endsWith("With new, the end comes 20% sooner than with old (20.0% to 20.0%, 95%).");
  }

  @Test
  void aStreamAloneHasNoColumnOfRatios() {
    assertThat(Rendered.terminal(Analysis.of(Streams.of(OLD)), Display.PLAIN))
        .contains("first_event_mean")
        .doesNotContain("ratio");
  }

  @Test
  void aBareLimitTripsOnEither() {
    assertThat(gate(Streams.of(OLD, LATE_START), BARE).headline())
        .startsWith("Gate tripped: new is 7.0× slower than old in first_event_mean");
    assertThat(gate(Streams.of(OLD, new Server("new", 10, 400)), BARE).headline())
        .startsWith("Gate tripped: new is 2.0× slower than old in throughput");
    assertThat(gate(Streams.of(OLD, new Server("new", 21, 205)), BARE).decision())
        .isEqualTo(Decision.PASSED);
    assertThat(gate(Streams.of(OLD, new Server("new", 20, 200, 0.2)), BARE).decision())
        .isEqualTo(Decision.UNDECIDED);
  }

  @Test
  void aNamedMetricOrAChosenPrimaryNarrowsTheGate() {
    Run run = Streams.of(OLD, LATE_START);
    assertThat(gate(run, new Gate.Limit("throughput", null, 0.1)).decision())
        .isEqualTo(Decision.PASSED);
    assertThat(gate(run, BARE, new Gate.Limit("first_event_mean", null, 9)).decision())
        .isEqualTo(Decision.PASSED);
    assertThat(gate(Streams.choosing("throughput", run), BARE).decision())
        .isEqualTo(Decision.PASSED);
  }

  @Test
  void aServerThatStopsStreamingPassesNoGateButOneThatStartsDoes() {
    Server whole = new Server("whole", Double.NaN, 200);
    assertThat(gate(Streams.of(OLD, whole), BARE).headline())
        .startsWith("Gate undecided")
        .contains("no figure of first_event_mean");
    assertThat(gate(Streams.of(whole, OLD), BARE).decision()).isEqualTo(Decision.PASSED);
  }

  @Test
  void aVerdictThatThePrimaryDoesNotExplainNamesTheFirstEvent() {
    Analysis analysis = Analysis.of(Streams.of(OLD, new Server("new", 140, 200)));
    assertThat(Rendered.terminal(analysis, Display.PLAIN)).contains("worse (first event)");
  }

  @Test
  void aRareRequestsLateFirstEventIsNamedAndTripsTheGate() {
    Run run =
        Mixes.changing(
            Streams.of(OLD, new Server("new", 20, 200)),
            trial -> {
              RequestFigures start = Mixes.request("", 5, trial.contender() == 0 ? 20 : 60, 0);
              return trial.with(
                  trial
                      .outcome()
                      .with(
                          Fact.BY_REQUEST,
                          List.of(
                              Mixes.request("GET /a", 5000, 200, 0),
                              Mixes.request("POST /rare", 5, 200, 0)))
                      .with(
                          Fact.TIMES,
                          List.of(new StepTimes(1, Timing.FIRST_EVENT, start.latencies()))));
            });
    assertThat(Rendered.export("--export-markdown", Analysis.of(run)))
        .contains("new is 3.0× slower than old for POST /rare, to the first event");
    assertThat(gate(run, BARE).headline())
        .startsWith("Gate tripped: new is 3.0× slower than old in first_event_mean for POST /rare");
    assertThat(gate(run, BARE, new Gate.Limit("first_event_mean", "POST /rare", 3)).decision())
        .isEqualTo(Decision.PASSED);
  }

  @Test
  void anOverviewCrownsNobodyEither() {
    Analysis analysis = Analysis.of(Streams.inCases(7, OLD, LATE_START));
    assertThat(Overview.of(analysis).counts()).containsOnlyKeys(Overview.Mark.MIXED);
    assertThat(new Leads(7).winner(analysis.cases().get(0))).isEmpty();
    assertThat(Rendered.terminal(analysis, Display.PLAIN))
        .contains(
            "7 cases: 7 mixed.", "Geometric mean in first_event_mean over 7 cases: 7.0× slower");
  }

  @Test
  void thePageChartsBothRatios() {
    assertThat(Rendered.page(Analysis.of(Streams.of(OLD, LATE_START))))
        .contains("throughput against old", "first_event_mean against old");
  }

  @Test
  void aChangeSinceAnEarlierRunTellsOfBothEvenWithoutARival() {
    Server earlier = new Server("new", 20, 200);
    for (Analysis since :
        List.of(
            Analysis.of(Streams.of(OLD, LATE_START)).against(Analysis.of(Streams.of(OLD, earlier))),
            Analysis.of(Streams.of(LATE_START)).against(Analysis.of(Streams.of(earlier))))) {
      assertThat(Rendered.terminal(since, Display.PLAIN))
          .containsPattern("throughput .* 25% faster .*better")
          .containsPattern("first_event_mean .* 7.0× slower .*worse");
    }
  }

  @Test
  void aSettingsEffectIsToldOfBoth() {
    Run grid =
        Streams.of(
            new Server("batch=off cache=off", 20, 200),
            new Server("batch=off cache=on", 20, 200),
            new Server("batch=on cache=off", 140, 160),
            new Server("batch=on cache=on", 140, 160));
    assertThat(Rendered.terminal(Analysis.of(grid), Display.PLAIN))
        .containsPattern("(?s)matters to throughput.*batch = on +25% faster[^\n]*better")
        .containsPattern("(?s)matters to first_event_mean.*batch = on +7.0× slower[^\n]*worse");
  }

  @Test
  void oneSlowStreamOnEachOfTheUsualConnectionsGivesAMedianItsVerdict() {
    assertThat(Percentiles.isThin(Timing.FIRST_EVENT.figure("p50"), 16)).isFalse();
    assertThat(Percentiles.isThin(Timing.FIRST_EVENT.figure("p50"), 9)).isTrue();
    assertThat(Percentiles.isThin(Timing.FIRST_EVENT.figure("p90"), 16)).isTrue();
  }

  @Test
  void aBisectionSaysWhatItDidNotFollow() {
    assertThat(StreamSentences.notFollowed(result(OLD, new Server("new", 140, 200))).orElseThrow())
        .contains("the first event comes 7.0× later", "--primary first_event_mean");
    assertThat(StreamSentences.notFollowed(result(OLD, new Server("new", 20, 400)))).isEmpty();
  }
}
