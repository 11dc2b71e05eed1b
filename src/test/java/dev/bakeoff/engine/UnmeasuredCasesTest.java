package dev.bakeoff.engine;

import static dev.bakeoff.testing.Suites.absent;
import static dev.bakeoff.testing.Suites.steady;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.Absence;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Run;
import dev.bakeoff.testing.Scripted;
import dev.bakeoff.testing.Suites;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The benchmarks of a suite on which no time is spent. */
class UnmeasuredCasesTest {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void identicalBuildsGetNoTrial(boolean extending) {
    Run run = new Suites("a", "b").identical("same").run(0);

    Run after =
        Scripted.resume(run, Scripted.exactly(5), extending, List.of(round -> 1, round -> 1));

    assertThat(after.cases().get(0).trials()).isEmpty();
    assertThat(after.cases().get(0).finished()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aSettingIsMeasuredAloneOnlyIfItsRivalDidNotSkipTheBenchmark(boolean skipped) {
    Suites.Script unsupported = round -> absent(Absence.SKIPPED).apply(round).without(Fact.ABSENCE);
    Run run =
        new Suites("a", "b")
            .benchmark("x", 1, steady(1), skipped ? absent(Absence.SKIPPED) : unsupported)
            .run(0);

    assertThat(new CaseTotals(run.cases().get(0)).isWorthMeasuring()).isEqualTo(!skipped);
  }
}
