package dev.bakeoff.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.Frame;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Profile;
import dev.bakeoff.process.Exit;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.signals.Interruption;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SampledCaseTest {
  private final RunContext context = new RunContext(new Interruption(), notice -> {}, false);
  private final SampledCase rivals = new SampledCase();
  private final SampledProgram baseline = rivals.add(context, 0);
  private final SampledProgram contender = rivals.add(context, 0);

  private static Exit using(double cpu, double kernelShare) {
    return new Exit(
        0, 0, false, Map.of(Metric.CPU_TIME, cpu, Metric.SYSTEM_TIME, cpu * kernelShare));
  }

  @ParameterizedTest
  @CsvSource({
    "5, 0.03, 0.04, false",
    "5, 0.01, 0.05, true",
    "3, 0.11, 0.14, false",
    "30, 0.11, 0.14, true",
    "5, 0.3, 0.3, true",
    "0.1, 0, 0, true"
  })
  void theFineClockNeedsKernelSharesThatAreKnownSmallAndAlike(
      double cpu, double first, double second, boolean seesKernel) {
    baseline.noteTimed(using(cpu, first));
    contender.noteTimed(using(cpu, second));

    assertThat(rivals.choicesIn(7).seesKernel()).isEqualTo(seesKernel);
  }

  @Test
  void moreWorkWithTheSameTimeInTheKernelKeepsTheFineClock() {
    baseline.noteTimed(using(5, 0.2));
    contender.noteTimed(using(10, 0.1));

    assertThat(rivals.choicesIn(7)).isEqualTo(new SampledCase.Choices(false, 1, true, 0));
  }

  @Test
  void whatIsLearntInARoundChangesOnlyTheNext() {
    baseline.noteTimed(using(1, 0));
    contender.noteTimed(using(1, 0));
    rivals.choicesIn(7);
    baseline.noteTimed(using(1, 0.9));

    assertThat(rivals.choicesIn(7).seesKernel()).isFalse();
    assertThat(rivals.choicesIn(8).seesKernel()).isTrue();
  }

  @Test
  void aSamplersWaitsOnlySayWhereTheWaitingLies() {
    List<Frame> reading = List.of(Frame.library("read", ""), Frame.WAITING);
    List<Frame> sleeping = List.of(Frame.library("sleep", ""), Frame.WAITING);
    Profile waits = new Profile(Map.of(reading, 6.0, sleeping, 2.0));

    assertThat(new Seen(Profile.EMPTY, waits, 0, 0, Set.of(), 0).withWaiting(4).seconds())
        .isEqualTo(Map.of(reading, 3.0, sleeping, 1.0));
  }
}
