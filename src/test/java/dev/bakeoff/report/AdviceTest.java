package dev.bakeoff.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.engine.StoppingRule;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.Gate;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Spec;
import dev.bakeoff.model.Status;
import dev.bakeoff.model.Trial;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.RegressionGate;
import dev.bakeoff.stats.Verdict;
import dev.bakeoff.testing.Gates;
import dev.bakeoff.testing.Given;
import dev.bakeoff.testing.Runs;
import dev.bakeoff.testing.Scripted;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdviceTest {
  private static Runs against(double... values) {
    return Runs.ofCommands().contender("a", 1, 1, 1, 1, 1, 1).contender("b", values);
  }

  /** Its logarithms have a mean of -0.076 and a deviation of 0.130. */
  private static Runs close() {
    return against(0.8, 1, 1.1, 0.8, 1, 0.9);
  }

  private static Runs tied() {
    return against(0.8, 1.25, 0.8, 1.25, 0.8, 1.25);
  }

  private static Analysis endedBy(Ending.Reason reason, Run run, Map<String, Spec.Limit> limits) {
    Run ended =
        run.mapped(it -> new CaseRecord(it.header(), it.trials(), new Ending(reason, List.of())));
    return Analysis.of(new Run(run.study(), run.provenance().under(limits), ended.cases()));
  }

  /** At 0.1%, 38 rounds would do. Those are 32 more, and as many again are spare. */
  @Test
  void theSentenceAndTheFlagHaveTheSameTotal() {
    Advice advice = Advice.of(close().analysis()).orElseThrow();
    assertThat(advice.sentence())
        .matches("About 70 rounds in all \\(.* more\\) would probably settle it\\.");
    assertThat(advice.flags()).containsExactly("-r", "70");
  }

  @Test
  void aTimeLimitGrowsAsTheRoundsDoAndAlsoBesideThem() {
    Map<String, Spec.Limit> minute = Map.of("time-limit", new Spec.Limit("1m", 60));
    assertThat(Advice.of(endedBy(Ending.Reason.TIME_LIMIT, close().run(), minute)))
        .contains(
            new Advice(
                "A time limit of about 12 min would probably settle it.",
                List.of("--time-limit", "12m")));
    assertThat(Advice.of(endedBy(Ending.Reason.RUNS, close().run(), minute)))
        .contains(
            new Advice(
                "About 70 rounds in all, within a time limit of 12 min, would probably settle it.",
                List.of("-r", "70", "--time-limit", "12m")));
  }

  /** A journal has only the first limit of a run that was resumed with a longer one. */
  @Test
  void aTimeLimitGrowsFromTheTimeThatTheTrialsTookIfThatIsMore() {
    Run run = close().run();
    double took = run.cases().get(0).trials().stream().mapToDouble(Trial::elapsed).sum();
    Map<String, Spec.Limit> first = Map.of("time-limit", new Spec.Limit("1ms", 0.001));
    assertThat(Advice.of(endedBy(Ending.Reason.TIME_LIMIT, run, first)).orElseThrow().flags())
        .containsExactly("--time-limit", Advice.Time.atLeast(took * 70 / 6).asFlag());
  }

  @Test
  void severalCasesGetOneBudgetAndThoseOutOfReachAreCounted() {
    Run run = Runs.suite(List.of(close(), tied())).run();
    Advice advice = Advice.of(endedBy(Ending.Reason.BUDGET, run, Map.of())).orElseThrow();
    assertThat(advice.flags().get(0)).isEqualTo("--budget");
    assertThat(advice.sentence())
        .isEqualTo(
            "A budget of about "
                + advice.flags().get(1).replace("s", " s")
                + " for each contender would probably settle 1 of the 2 undecided cases.");
  }

  @Test
  void thereIsNoneWhereMoreRoundsWouldNotHelp() {
    assertThat(Advice.of(tied().analysis())).isEmpty();
    assertThat(Advice.of(endedBy(Ending.Reason.SETTLED, close().run(), Map.of()))).isEmpty();
    assertThat(Advice.of(endedBy(Ending.Reason.CUT_SHORT, close().run(), Map.of()))).isEmpty();
    assertThat(Advice.of(close().analysis().gated(Gate.onPrimary(0.5, false, false)))).isEmpty();
    Analysis broken = close().rejected("c", Status.FAILED, "no").analysis();
    assertThat(Advice.of(broken.gated(Gates.FIVE_PERCENT))).isEmpty();
  }

  @Test
  void aGateWithoutAForecastIsStillWorthATry() {
    Analysis atTheLimit = against(0.84, 1.31, 0.84, 1.31, 0.84, 1.31).analysis();
    assertThat(Advice.of(atTheLimit.gated(Gates.FIVE_PERCENT)).orElseThrow().sentence())
        .matches("About 12 rounds in all .* might settle the gate\\.");
  }

  @Test
  void slicesAreSuggestedOnlyWhereTheyApplyAndTheCaseIsUndecided() {
    assertThat(Advice.paragraph(tied().analysis())).isEmpty();
    assertThat(Advice.paragraph(against(2, 2, 2, 2, 2, 2).suitedToSlices().analysis())).isEmpty();
    assertThat(Advice.paragraph(tied().suitedToSlices().analysis()).orElseThrow())
        .startsWith("Try --order slices");
    assertThat(Advice.paragraph(close().suitedToSlices().analysis()).orElseThrow())
        .contains("settle it. Or try --order slices");
  }

  @ParameterizedTest
  @CsvSource({
    "1.05, false, runs=10",
    "1.05, false, budget=10s",
    "1, true, runs=10",
    "1.1, true, budget=10s"
  })
  void followingItSettlesMostNoisyRuns(double ratio, boolean gated, String limit) {
    Gate gate = gated ? Gates.FIVE_PERCENT : Gate.NONE;
    int advised = 0;
    int settled = 0;
    for (int seed = 0; seed < 100; seed++) {
      Random random = new Random(seed);
      List<IntToDoubleFunction> scripts =
          List.of(round -> 1, round -> ratio * Math.exp(0.12 * random.nextGaussian()));
      Run run = Scripted.run(rule(limit, gate), seed, true, scripts).with(gate);
      Map<String, Spec.Limit> limits = Map.of(limit.split("=")[0], new Spec.Limit("10", 10));
      run = new Run(run.study(), run.provenance().under(limits), run.cases());
      Advice advice = Advice.of(Analysis.of(run)).orElse(null);
      if (advice != null && advice.sentence().contains("probably")) {
        String flag = String.join("=", advice.flags()).replace("-r", "runs").replace("--", "");
        Analysis after = Analysis.of(Scripted.resume(run, rule(flag, gate), true, scripts));
        boolean inDoubt =
            gated
                ? after.gate().decision() == RegressionGate.Decision.UNDECIDED
                : after.cases().get(0).decider().orElseThrow().verdict() == Verdict.UNDECIDED;
        advised++;
        settled += inDoubt ? 0 : 1;
      }
    }
    assertThat(advised).isGreaterThan(15);
    assertThat(settled).isGreaterThan(advised * 2 / 3);
  }

  private static StoppingRule rule(String limit, Gate gate) {
    return StudyOptions.stoppingRule(
            Given.options(StudyOptions.TABLE, limit), StoppingRule.SHORT_TRIALS)
        .gated(gate);
  }
}
