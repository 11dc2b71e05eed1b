package dev.bakeoff.report;

import static dev.bakeoff.testing.Bisections.id;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.bakeoff.model.BisectionRecord;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Profiles;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.model.Trial;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.testing.Bisections;
import dev.bakeoff.testing.Explained;
import dev.bakeoff.testing.Rendered;
import dev.bakeoff.text.Amounts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** What each report says of a bisection. */
class BisectionReportTest {
  private static final IntToDoubleFunction STEP_AT_13 = commit -> commit < 13 ? 0.04 : 0.06;

  private static Bisections of(IntToDoubleFunction seconds) {
    return new Bisections(1, 0.001, 20, seconds);
  }

  private static String terminal(Run run) {
    return Rendered.terminal(Analysis.of(run), Display.PLAIN).replaceAll("\\s+", " ");
  }

  private static JsonNode summary(Run run) throws Exception {
    return new ObjectMapper()
        .readTree(Rendered.export("--summary", Analysis.of(run)))
        .get("bisection");
  }

  private static Run withLastRace(Run run, UnaryOperator<CaseRecord> change) {
    List<CaseRecord> races = new ArrayList<>(run.bisection().races());
    races.add(change.apply(races.remove(races.size() - 1)));
    return new Run(
        run.study(),
        run.provenance(),
        run.cases(),
        new BisectionRecord(run.bisection().histories(), races));
  }

  @Test
  void everyReportLeadsWithTheCulpritAndGivesNoSecondVerdict() {
    Analysis analysis = Analysis.of(of(STEP_AT_13).run());
    assertThat(terminal(analysis.run()))
        .startsWith("0013abcdefab \"Change 13\" made it 50% slower (49.8% to 50.2%, 95%).")
        .doesNotContain("er than");
    assertThat(Rendered.problems(analysis)).isEmpty();
    for (String format : List.of("markdown", "asciidoc", "orgmode")) {
      String text = Rendered.export("--export-" + format, analysis);
      assertThat(text.lines().findFirst().orElseThrow()).contains("Change 13", "50% slower");
      assertThat(text).doesNotContain("er than");
    }
    assertThat(Rendered.page(analysis))
        .containsSubsequence("Bisection of v1..HEAD", "Change 13", "later races", "The two ends")
        .doesNotContain("er than");
  }

  @Test
  void anImprovementIsCalledFasterButKeepsItsRatioInTheSummary() throws Exception {
    Run run = of(commit -> commit < 7 ? 0.06 : 0.03).run();
    assertThat(terminal(run)).startsWith("0007abcdefab \"Change 7\" made it 2.0× faster");
    JsonNode culprit = summary(run).get("culprits").get(0);
    assertThat(culprit.get("first").asText()).isEqualTo(id(7));
    assertThat(culprit.get("last").asText()).isEqualTo(id(7));
    assertThat(culprit.get("ratio").asDouble())
        .isBetween(0.49, 0.51)
        .isStrictlyBetween(culprit.get("low").asDouble(), culprit.get("high").asDouble());
  }

  @Test
  void brokenCommitsThatHideTheCulpritGiveARange() throws Exception {
    Run run = of(it -> it == 12 || it == 13 ? Double.NaN : STEP_AT_13.applyAsDouble(it)).run();
    assertThat(terminal(run))
        .startsWith("One of the 3 commits of 0011abcdefab..0014abcdefab made it 50% slower")
        .contains(
            "\"Change 12\", 0013abcdefab \"Change 13\", 0014abcdefab", "around 2 broken commits");
    JsonNode bisection = summary(run);
    assertThat(bisection.at("/culprits/0/first").asText()).isEqualTo(id(12));
    assertThat(bisection.at("/culprits/0/last").asText()).isEqualTo(id(14));
    assertThat(bisection.get("broken").findValuesAsText("commit")).containsOnly(id(12), id(13));
  }

  @Test
  void aCulpritInABranchNamesItsMergeAndAMergeSaysWhyItIsNamed() {
    Run inside = of(STEP_AT_13).merging(13, 0.04, 0.06, 0.06).run();
    assertThat(terminal(inside))
        .startsWith("1002abcdefab")
        .contains("It came in with 0013abcdefab \"Merge a branch\".");
    assertThat(Rendered.page(Analysis.of(inside))).contains("the branch that 0013abcdefab merged");
    assertThat(terminal(of(STEP_AT_13).merging(13, 0.04, 0.04).run()))
        .startsWith("0013abcdefab \"Merge a branch\"")
        .contains("No commit of its branch explains the change");
  }

  @Test
  void noChangeAndACreepNameNoCulprit() throws Exception {
    Run level = of(commit -> 0.04).run();
    assertThat(terminal(level)).startsWith("No change: the two ends").contains("undone");
    Run creep = new Bisections(1, 0.001, 64, commit -> 0.04 * Math.pow(2, commit / 64.0)).run();
    assertThat(terminal(creep))
        .startsWith("A slow creep, with no step, made it about 2.0× slower.")
        .contains("none holds more than 9.3%");
    // An eighth of a halving is 8.3%, and each part's interval adds a little.
    Run gain = new Bisections(1, 0.001, 64, commit -> 0.04 * Math.pow(2, -commit / 64.0)).run();
    assertThat(terminal(gain)).containsPattern("none holds more than 8\\.[3-6]%");
    assertThat(summary(level).get("answer").asText()).isEqualTo("no_change");
    assertThat(summary(level).get("culprits")).isEmpty();
    assertThat(summary(creep).get("culprits")).isEmpty();
  }

  @Test
  void aBrokenEndIsNamed() {
    assertThat(terminal(of(commit -> commit == 20 ? Double.NaN : 0.04).run()))
        .containsSubsequence("an end of the range is broken. - 0020abcdefab: ", "The two ends");
  }

  @Test
  void theFollowedCaseIsNamed() throws Exception {
    Run run = of(commit -> 0.04).andCase(STEP_AT_13).andCase(commit -> 0.05).run();
    assertThat(terminal(run))
        .contains("made n=1 50% slower", "Of 3 cases, n=1 was followed, since it got worst");
    assertThat(summary(run).at("/parameters/n").asText()).isEqualTo("1");
  }

  @Test
  void aCaseThatMayBeWorseThanTheFollowedOneIsNamed() {
    Run run = of(STEP_AT_13).andCase(commit -> 0.04).run();
    assertThat(terminal(run)).doesNotContain("rule out");
    List<CaseRecord> cases =
        List.of(run.cases().get(0), new CaseRecord(run.cases().get(1).header(), List.of(), null));
    assertThat(terminal(new Run(run.study(), run.provenance(), cases, run.bisection())))
        .contains("Too little was measured to rule out worse in n=1.");
  }

  @Test
  void anUnfinishedSearchSaysWhyAndHowFarItGot() {
    Run run = of(STEP_AT_13).stoppingAfter(2).run();
    assertThat(terminal(run))
        .startsWith("Could not tell: the time ran out, or it was interrupted")
        .contains("Narrowed down to the 5 commits of 0010abcdefab..0015abcdefab");
    Ending interrupted = new Ending(Ending.Reason.INTERRUPTED, List.of());
    Run stopped = withLastRace(run, it -> new CaseRecord(it.header(), it.trials(), interrupted));
    assertThat(Rendered.problems(Analysis.of(stopped)))
        .startsWith("Could not tell: it was interrupted.")
        .contains("the 10 commits of 0010abcdefab..0020abcdefab");
  }

  @Test
  void aConfirmationThatFailsOrStaysInDoubtNamesNoCulprit() throws Exception {
    Run whole = of(STEP_AT_13).run();
    Run failed =
        withLastRace(
            whole,
            race -> {
              Trial failure = race.trials().get(0).with(Outcome.failed("exit code 7"));
              return new CaseRecord(race.header(), List.of(failure), race.ending());
            });
    assertThat(terminal(failed))
        .startsWith("Could not tell: a commit that had worked failed in a later race")
        .contains("exit code 7", "Not yet confirmed: 0013abcdefab");
    Run brief =
        withLastRace(
            whole,
            race -> new CaseRecord(race.header(), race.trials().subList(0, 4), race.ending()));
    assertThat(terminal(brief))
        .startsWith(
            "Could not tell: the race of 0012abcdefab, 0013abcdefab was still in doubt after 2");
    assertThat(summary(brief).get("culprits")).isEmpty();
    assertThat(summary(brief).at("/unfinished/0/first").asText()).isEqualTo(id(13));
  }

  @Test
  void aCaveatOfTheConfirmingRaceIsKept() throws Exception {
    Run run =
        withLastRace(
            of(STEP_AT_13).run(),
            race -> race.with(race.header().with(CaveatCode.BUSY_MACHINE.general("It was busy."))));
    assertThat(terminal(run))
        .contains("busy_machine, in the race of 0012abcdefab, 0013abcdefab: It was busy.");
    assertThat(summary(run).at("/culprits/0/caveats").findValuesAsText("code"))
        .contains("busy_machine");
  }

  @Test
  void anExplanationFollowsTheAnswerAndRepeatsItsInterval() throws Exception {
    Profiles profiles = new Explained().stack(40, 60, "main", "parse").profiles("wall_time");
    Run run = withLastRace(new Bisections(1, 0.03, 20, STEP_AT_13).run(), it -> it.with(profiles));
    JsonNode culprit = summary(run).at("/culprits/0");
    String low = Amounts.fixed(100 * (culprit.get("low").asDouble() - 1), 0);
    String high = Amounts.fixed(100 * (culprit.get("high").asDouble() - 1), 0);
    assertThat(terminal(run))
        .containsSubsequence("From end to end", "(" + low + "% to " + high + "%), because of");
  }

  @Test
  void theCsvTellsTheRacesFromTheEnds() {
    Run run = of(commit -> 0.04).andCase(STEP_AT_13).stoppingAfter(2).run();
    StudyHeader functions =
        new StudyHeader("functions", null, "wall_time", 0.02, 0, run.study().cases());
    assertThat(Rendered.export("--export-csv", Analysis.of(run.with(functions))))
        .contains(
            "\nn=1,1,0020abcdefab,",
            "\n\"race=1, n=1\",1,0010abcdefab,",
            "\n\"race=2, n=1\",1,0015");
  }
}
