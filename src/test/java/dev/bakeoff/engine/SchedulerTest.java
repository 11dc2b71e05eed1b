package dev.bakeoff.engine;

import static dev.bakeoff.model.Ending.Reason.BUDGET;
import static dev.bakeoff.model.Ending.Reason.CUT_SHORT;
import static dev.bakeoff.model.Ending.Reason.INTERRUPTED;
import static dev.bakeoff.model.Ending.Reason.RUNS;
import static dev.bakeoff.model.Ending.Reason.SETTLED;
import static dev.bakeoff.model.Ending.Reason.TIME_LIMIT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.bakeoff.journal.Recorder;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.Gate;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Status;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.model.Trial;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.RegressionGate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Studies of several cases under a time limit, on a clock that only trials and builds move. */
class SchedulerTest implements Recorder, Progress {
  private static final double NO_BUDGET = Double.POSITIVE_INFINITY;
  private static final StoppingRule RULE =
      new StoppingRule(10, Integer.MAX_VALUE, 10, NO_BUDGET, 0.0001);

  /** What the second contender reports in a round, against the baseline's 1. */
  private static final IntToDoubleFunction CLEAR = round -> 2 + round % 2 * 0.01;

  private static final IntToDoubleFunction DOUBTFUL = round -> round % 2 == 0 ? 1.1 : 1 / 1.1;

  private final List<CaseRun> cases = new ArrayList<>();
  private final Map<Integer, List<Trial>> trials = new HashMap<>();
  private final Map<Integer, Ending> endings = new HashMap<>();
  private final List<String> notices = new ArrayList<>();
  private final List<Integer> visits = new ArrayList<>();
  private Interruption interruption = new Interruption();
  private boolean interleaved = true;
  private double now;
  private double built;
  private double noticedAt;
  private double ctrlCAt = Double.POSITIVE_INFINITY;

  @Test
  void everyCaseGetsItsFewestRoundsAndTheOpenOnesShareTheRest() {
    add(1, DOUBTFUL);
    add(1, CLEAR);
    add(1, DOUBTFUL);
    run(RULE, 260);
    assertThat(reasons()).containsExactly(TIME_LIMIT, SETTLED, TIME_LIMIT);
    assertThat(rounds()).containsExactly(60, 10, 60);
    assertThat(visits).containsExactly(0, 1, 2, 0, 2);
    assertThat(notices).isEmpty();
  }

  @Test
  void aGroupTakesEachRoundTogetherWhileItsCasesAreOpen() {
    add(1, DOUBTFUL);
    add(1, CLEAR);
    add(5, DOUBTFUL);
    cases.replaceAll(CaseRun::inGroup);
    run(RULE, 10 * 14 + 5 * 12);
    assertThat(reasons()).containsExactly(TIME_LIMIT, SETTLED, TIME_LIMIT);
    assertThat(rounds()).containsExactly(15, 10, 15);
    assertThat(visits).startsWith(0, 1, 2, 0, 1, 2).endsWith(0, 2, 0, 2);
    assertThat(notices).isEmpty();
  }

  @Test
  void aGroupThatWasCutShortIsWarnedOfAndCatchesUpWhenResumed() {
    add(1, CLEAR);
    add(1, CLEAR);
    cases.replaceAll(CaseRun::inGroup);
    run(RULE, 4 * 4 + 2);
    assertThat(reasons()).containsExactly(CUT_SHORT, CUT_SHORT);
    assertThat(rounds()).containsExactly(5, 4);
    assertThat(notices).singleElement().asString().contains("looks too short", "40 s");
    run(RULE, 100);
    assertThat(reasons()).containsExactly(SETTLED, SETTLED);
    assertThat(rounds()).containsExactly(10, 10);
  }

  @Test
  void theSharesAreOfTimeAndNotOfRounds() {
    add(1, DOUBTFUL);
    add(5, DOUBTFUL);
    run(RULE, 120 + 200);
    assertThat(rounds()).containsExactly(10 + 50, 10 + 10);
  }

  @Test
  void whatACaseLeavesGoesToAllThatAreStillOpen() {
    add(1, DOUBTFUL);
    add(1, round -> round == 1 ? 0.02 : 2);
    add(1, DOUBTFUL);
    run(RULE, 1000);
    assertThat(reasons()).containsExactly(TIME_LIMIT, SETTLED, TIME_LIMIT);
    assertThat(rounds().get(1)).isBetween(20, 80);
    assertThat(rounds().get(0)).isCloseTo(rounds().get(2), within(2));
    assertThat(now).isEqualTo(1000);
  }

  @Test
  void aRoundThatWouldOverrunTheLimitIsNotBegun() {
    add(10, DOUBTFUL);
    run(RULE, 255);
    assertThat(now).isEqualTo(240);
    assertThat(reasons()).containsExactly(TIME_LIMIT);
  }

  @Test
  void aPauseIsNoLook() {
    add(1, DOUBTFUL);
    add(1, DOUBTFUL);
    run(RULE, 120);
    Analysis paused = Analysis.of(journal());
    assertThat(journal().cases()).noneMatch(CaseRecord::extended);
    assertThat(paused.cases().get(0).judge().alpha()).isEqualTo(0.045);
  }

  @Test
  void theUsersBudgetAndCountStillEndACase() {
    add(1, DOUBTFUL);
    run(new StoppingRule(10, Integer.MAX_VALUE, 10, 15, 0.0001), 1000);
    assertThat(reasons()).containsExactly(BUDGET);
    assertThat(rounds()).containsExactly(15);
    add(1, CLEAR);
    run(RULE.exactly(25), 1000);
    assertThat(reasons().get(1)).isEqualTo(RUNS);
    assertThat(rounds().get(1)).isEqualTo(25);
  }

  @Test
  void tooLittleTimeIsSaidOnceAtTheStartAndPassesNoGate() {
    IntStream.range(0, 3).forEach(unused -> add(1, round -> 1 + round % 2 * 0.001));
    run(RULE, 35);
    assertThat(notices).singleElement().asString().contains("about 60 s", "--filter", "--shard");
    assertThat(noticedAt).isEqualTo(4);
    assertThat(now).isEqualTo(35);
    assertThat(rounds()).containsExactly(10, 7, 0);
    assertThat(tooFew()).containsExactly(false, true, true);
    // The second case's seven rounds would be enough for the gate, if it could go by them.
    Run first = journal();
    Run two = new Run(first.study(), first.provenance(), first.cases().subList(0, 2));
    assertThat(Analysis.of(two.with(Gate.onPrimary(0.05, false, false))).gate().decision())
        .isEqualTo(RegressionGate.Decision.UNDECIDED);
  }

  @Test
  void aLongFirstRoundIsForecastFromAtOnce() {
    add(10, DOUBTFUL);
    run(RULE, 100);
    assertThat(noticedAt).isEqualTo(20);
  }

  @Test
  void theChecksAroundFirstTrialsAreNotForecastForEveryRound() {
    add(1, CLEAR);
    Set<String> checked = new HashSet<>();
    TrialGuard slowAtFirst =
        new TrialGuard() {
          @Override
          public List<Trial> around(List<String> contenders, Supplier<List<Trial>> work) {
            now += checked.addAll(contenders) ? 10 : 0;
            return work.get();
          }
        };
    cases.set(0, cases.get(0).with(slowAtFirst));
    run(RULE, 50);
    assertThat(reasons()).containsExactly(SETTLED);
    assertThat(notices).isEmpty();
  }

  @Test
  void aTrialThatTimedOutDoesNotEndItsCaseWithTimeToSpare() {
    Contender hanging =
        (round, turns) -> {
          now += round == 11 ? 100 : 1;
          Outcome outcome = Outcome.measured(Map.of(Metric.WALL_TIME, 1.0));
          return round == 11 ? outcome.rejected(Status.FAILED, "timed out") : outcome;
        };
    List<ContenderHeader> names =
        Stream.of("a", "b", "c").map(name -> new ContenderHeader(name, "", Map.of())).toList();
    cases.add(
        new CaseRun(
            new CaseHeader(Map.of(), names, true, List.of()),
            List.of(contender(1, round -> 1), contender(1, DOUBTFUL), hanging),
            null));
    run(RULE, 30 + 102 + 40);
    assertThat(rounds()).containsExactly(11 + 20);
  }

  @Test
  void resumingFinishesAStudyThatWasCutShortAndExtendsNothing() {
    add(1, DOUBTFUL);
    add(1, DOUBTFUL);
    run(RULE, 25);
    assertThat(reasons()).containsExactly(CUT_SHORT, CUT_SHORT);
    engine(RULE, 55).extend(cases, journal());
    assertThat(reasons()).containsExactly(TIME_LIMIT, TIME_LIMIT);
    assertThat(rounds()).containsExactly(20, 20);
    assertThat(tooFew()).containsOnly(false);
    assertThat(journal().cases()).noneMatch(CaseRecord::extended);
  }

  @Test
  void goingOnAfterAnAnswerTakesALargerLimitAndIsAnExtension() {
    add(1, DOUBTFUL);
    add(1, CLEAR);
    run(RULE, 60);
    run(RULE, 60);
    assertThat(rounds()).containsExactly(20, 10);
    engine(RULE, 100).extend(cases, journal());
    assertThat(rounds()).containsExactly(70, 10);
    assertThat(journal().cases()).map(CaseRecord::extended).containsExactly(true, false);
  }

  @Test
  void ctrlCEndsThePausedCasesToo() {
    add(1, DOUBTFUL);
    add(1, DOUBTFUL);
    add(1, DOUBTFUL);
    ctrlCAt = 30;
    run(RULE, 1000);
    assertThat(reasons()).containsExactly(INTERRUPTED, INTERRUPTED, null);
    ctrlCAt = Double.POSITIVE_INFINITY;
    interruption = new Interruption();
    run(RULE, 90);
    assertThat(rounds()).containsExactly(20, 20, 20);
  }

  @Test
  void buildsCountAgainstTheLimit() {
    add(1, DOUBTFUL);
    cases.set(
        0,
        cases
            .get(0)
            .wrapping(
                contender ->
                    (round, turns) -> {
                      now += 4;
                      built += 4;
                      return contender.measure(round, turns);
                    }));
    run(RULE, 200);
    assertThat(rounds()).containsExactly(20);
    assertThat(trials.get(0)).map(Trial::elapsed).containsOnly(1.0);
  }

  @Test
  void pilotsRunOnceAndOnlyTheFirstRoundIsInTheListedOrder() {
    List<Integer> piloted = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      add(1, DOUBTFUL);
      SlicePolicy policy =
          pilots -> {
            piloted.add(pilots.whole().size());
            return Optional.of("of the test");
          };
      cases.set(
          i,
          cases
              .get(i)
              .with(new Slicing(Slicing.Wish.ASKED, policy))
              .comparingOutput(true, Map::of));
    }
    run(RULE, 204);
    assertThat(piloted).containsExactly(2, 2);
    assertThat(endings.get(0).caveats()).hasSize(1);
    List<Integer> expected = new ArrayList<>(List.of(0, 1));
    IntStream.rangeClosed(2, 50)
        .forEach(round -> expected.addAll(Shuffler.forRound(1, 0, round).order(List.of(0, 1))));
    assertThat(trials.get(0)).map(Trial::contender).isEqualTo(expected);
  }

  @Test
  void inBlocksEachContenderGetsAnEqualPart() {
    interleaved = false;
    add(1, DOUBTFUL);
    add(1, CLEAR);
    run(RULE, 200);
    assertThat(reasons()).containsOnly(TIME_LIMIT);
    assertThat(rounds()).containsExactly(50, 50);
  }

  /** Adds a case of two contenders, whose trials each take this long. */
  private void add(double seconds, IntToDoubleFunction rival) {
    List<ContenderHeader> names =
        List.of(new ContenderHeader("a", "", Map.of()), new ContenderHeader("b", "", Map.of()));
    CaseHeader header =
        new CaseHeader(Map.of("n", "" + cases.size()), names, interleaved, List.of());
    cases.add(
        new CaseRun(
            header, List.of(contender(seconds, round -> 1), contender(seconds, rival)), null));
  }

  private Contender contender(double seconds, IntToDoubleFunction figure) {
    return (round, turns) -> {
      now += seconds;
      if (now >= ctrlCAt) {
        interruption.request();
      }
      return Outcome.measured(Map.of(Metric.WALL_TIME, figure.applyAsDouble(round)));
    };
  }

  private void run(StoppingRule rule, double limit) {
    engine(rule, limit).run(cases, journal());
  }

  private Engine engine(StoppingRule rule, double limit) {
    return new Engine(
        rule,
        this,
        this,
        interruption,
        () -> (long) ((now - built) * 1e9),
        new TimeLimit(limit, () -> (long) (now * 1e9)),
        () -> List::of);
  }

  private Run journal() {
    List<CaseHeader> headers = cases.stream().map(CaseRun::header).toList();
    return new Run(
        new StudyHeader("run", null, "wall_time", RULE.margin(), 0, headers),
        new Provenance(
            "id", Instant.EPOCH, 1, List.of(), Map.of(), Map.of(), Map.of(), Map.of(), Map.of()),
        IntStream.range(0, cases.size())
            .mapToObj(
                i ->
                    new CaseRecord(
                        headers.get(i),
                        List.copyOf(trials.getOrDefault(i, List.of())),
                        endings.get(i)))
            .toList());
  }

  private List<Ending.Reason> reasons() {
    return journal().cases().stream()
        .map(each -> each.ending() == null ? null : each.ending().reason())
        .toList();
  }

  private List<Integer> rounds() {
    return journal().cases().stream().map(each -> new CaseTotals(each).completeRounds()).toList();
  }

  private List<Boolean> tooFew() {
    return journal().cases().stream()
        .map(
            each ->
                each.ending().caveats().stream()
                    .anyMatch(caveat -> caveat.is(CaveatCode.TOO_FEW_ROUNDS)))
        .toList();
  }

  @Override
  public void record(int caseIndex, Trial trial) {
    trials.computeIfAbsent(caseIndex, unused -> new ArrayList<>()).add(trial);
  }

  @Override
  public void record(int caseIndex, Ending ending) {
    endings.put(caseIndex, ending);
  }

  @Override
  public void notice(String message) {
    notices.add(message);
    noticedAt = now;
  }

  @Override
  public void caseStarted(Position start) {
    visits.add(start.caseIndex());
  }
}
