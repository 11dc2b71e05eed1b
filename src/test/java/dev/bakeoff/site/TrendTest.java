package dev.bakeoff.site;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.bakeoff.model.Metric;
import dev.bakeoff.site.Line.Point;
import dev.bakeoff.site.PublishedCase.Primary;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Series of plain figures. */
class TrendTest {
  private static final double[] LEVEL = {1, 1.01, 0.99, 1.005, 0.995};
  private static final double[] DOUBLED = {2, 2.02, 1.98, 2.01};

  private final Histories study = new Histories();

  private Step onlyStep() {
    List<Step> steps = study.trend().steps();
    assertThat(steps).hasSize(1);
    return steps.get(0);
  }

  @Test
  void aStepHasItsSizeItsCommitsAndItsCommand() {
    study.series(LEVEL).series(DOUBLED);
    Step step = onlyStep();
    assertThat(step.size()).isCloseTo(2, within(0.01));
    assertThat(step.bounds().low()).isBetween(1.9, 2.0);
    assertThat(step.bounds().high()).isBetween(2.0, 2.1);
    assertThat(step.isWorse()).isTrue();
    assertThat(step.remarks()).isEmpty();
    assertThat(step.bisect())
        .isEqualTo("bakeoff bisect c4..c5 suite go ./... --filter '^Parse/0$'");
  }

  @Test
  void aStepInTheNewestRunSaysThatItRestsOnOne() {
    study.series(LEVEL).series(2);
    assertThat(onlyStep().remarks()).singleElement().asString().contains("single run");
    study.series(2.01);
    assertThat(onlyStep().remarks()).isEmpty();
  }

  @Test
  void aCaseThatDoubledInItsSecondRunIsAStep() {
    study.series(1).series(DOUBLED);
    assertThat(onlyStep().bisect()).startsWith("bakeoff bisect c0..c1 ");
    assertThat(onlyStep().remarks()).singleElement().asString().contains("single run");
  }

  @Test
  void slightOutliersDoNotWidenTheRangeOfALargeStep() {
    study.series(16.956, 16.914, 17.093, 17.053, 11.86, 11.886, 11.884, 11.896, 11.86, 11.844);
    assertThat(onlyStep().bisect()).startsWith("bakeoff bisect c3..c4 ");
  }

  @Test
  void aTrendWithoutStepsSaysWhatMayHideOne() {
    study.series(LEVEL).machine = "another";
    assertThat(study.series(LEVEL).trend().unchanged()).endsWith("between 2 machines.");
    Histories pushes = new Histories().revisions("a,b", 10, 10).revisions("b,c", 10, 10);
    assertThat(pushes.trend().unchanged()).endsWith("from run to run.");
    assertThat(pushes.revisions("d,e", 20, 20).trend().unchanged()).contains("has gaps");
  }

  @Test
  void aLoneOutlierIsNoStep() {
    assertThat(study.series(3).series(LEVEL).series(2).series(LEVEL).trend().steps()).isEmpty();
  }

  @Test
  void theWorstStepComesFirstWhicheverWayIsBetter() {
    study.metric = new Primary("rate", "1/s", Metric.Better.HIGHER, false);
    for (int run = 0; run < 10; run++) {
      double noise = LEVEL[run % 5];
      double[] factors = run < 5 ? new double[] {1, 1, 1} : new double[] {2, 0.8, 0.5};
      study.plain("c" + run, noise * factors[0], noise * factors[1], noise * factors[2]);
    }
    assertThat(study.trend().steps())
        .extracting(step -> step.line().label() + " " + step.isWorse())
        .containsExactly(
            "benchmark=Parse/2 true", "benchmark=Parse/1 true", "benchmark=Parse/0 false");
  }

  @Test
  void aStepThatWasUndoneComesAfterItsUndoing() {
    assertThat(study.series(LEVEL).series(DOUBLED).series(LEVEL).trend().steps())
        .extracting(step -> step.at().run() + " " + step.undone())
        .containsExactly("9 false", "5 true");
    assertThat(study.trend().steps().get(0).remarks())
        .containsExactly("It undoes the step before it.");
  }

  @Test
  void aFailedRunIsAGapThatWidensTheRange() {
    study.series(LEVEL).series(NaN).series(DOUBLED);
    Step step = onlyStep();
    assertThat(step.line().failed()).containsExactly(5);
    assertThat(step.line().points())
        .extracting(Point::from)
        .containsExactly(-1, 0, 1, 2, 3, -1, 5, 6, 7);
    assertThat(step.bisect()).contains(" c4..c6 ");
  }

  @Test
  void aLineEndsWhereItsSetupChanges() {
    study.series(LEVEL).setup = "second";
    Trend trend = study.series(DOUBLED).trend();
    assertThat(trend.lines()).extracting(Line::setup).containsExactly(1, 2);
    assertThat(trend.steps()).isEmpty();
  }

  @Test
  void aNewMachineIsNotBlamedOnCommits() {
    study.series(LEVEL).machine = "other";
    study.series(DOUBLED);
    Step step = onlyStep();
    assertThat(step.newMachine()).isTrue();
    assertThat(step.bisect()).isNull();
    assertThat(step.remarks()).singleElement().asString().contains("machine changed");
  }

  @Test
  void anyChangeInAnExactMetricIsAStep() {
    study.metric = new Primary("size", "B", Metric.Better.LOWER, true);
    study.series(1000, 1001, 1001);
    assertThat(onlyStep().size()).isCloseTo(1.001, within(1e-9));
    assertThat(onlyStep().bounds()).isNull();
  }

  @Test
  void aStepFromZeroIsADifference() {
    study.series(0, 0, 0, 0, 0, 3, 3);
    assertThat(onlyStep().isRatio()).isFalse();
    assertThat(onlyStep().size()).isCloseTo(3, within(1e-9));
  }

  @Test
  void figuresThatNeverMoveHaveNoStep() {
    assertThat(study.series(0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1).trend().steps()).isEmpty();
  }

  @Test
  void twoRunsCannotTell() {
    Trend trend = study.series(1, 2).trend();
    assertThat(trend.steps()).isEmpty();
    assertThat(trend.canTell()).isFalse();
  }

  @Test
  void thereIsNoCommandWhereNoneCouldWork() {
    assertThat(whyNone("a", "a", List.of("./prog"))).contains("same commit");
    assertThat(whyNone("a", "a with uncommitted changes", List.of("./prog")))
        .contains("uncommitted");
    assertThat(whyNone(null, null, List.of("./prog"))).contains("not known");
    assertThat(whyNone("a", "b", List.of())).contains("takes revisions");
  }

  private static String whyNone(String before, String after, List<String> command) {
    Histories study = new Histories();
    study.command = command;
    for (int run = 0; run < 9; run++) {
      study.plain(run < 5 ? before : after, run < 5 ? LEVEL[run] : DOUBLED[run - 5]);
    }
    Step step = study.trend().steps().get(0);
    assertThat(step.bisect()).isNull();
    return String.join(" ", step.remarks());
  }

  @Test
  void theCommandCanBePastedAndKeepsItsFilterBeforeTheHarnessesFlags() {
    study.command = List.of("suite", "pytest", "my tests", "--", "-x");
    for (int run = 0; run < 9; run++) {
      PublishedCase.Point point = study.point("prog", run < 5 ? LEVEL[run] : DOUBLED[run - 5]);
      Map<String, String> name = Map.of("benchmark", "test_it[it's 1.5]");
      study.add(
          "c" + run, List.of(), List.of(new PublishedCase(name, Histories.TIME, List.of(point))));
    }
    assertThat(onlyStep().bisect())
        .isEqualTo(
            "bakeoff bisect c4..c5 suite pytest 'my tests'"
                + " --filter '^test_it\\[it'\\''s 1\\.5\\]$' -- -x");
  }
}
