package dev.bakeoff.kind.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.kind.load.counts.Counts;
import dev.bakeoff.kind.load.counts.Throughput;
import dev.bakeoff.kind.load.driver.Target;
import dev.bakeoff.kind.load.generator.Generator;
import dev.bakeoff.kind.load.generator.Pace;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.model.Trial;
import dev.bakeoff.plan.Options;
import dev.bakeoff.stats.CaseResult;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LoadMetricsTest {
  private static final Pace PACE = Pace.of(Options.NONE);

  /** Right answers of 1 ms each, the last of which ends half a second after the trial's 2 s. */
  private static Outcome trial(int answers, double clientShare) {
    Counts counts = new Counts();
    for (counts.right = 0; counts.right < answers; counts.right++) {
      counts.took(1_000_000);
    }
    counts.shares.add(new Throughput.Share(answers, 2.5, true));
    return new LoadMetrics(new Generator.Result(counts, null, 1, clientShare), PACE)
        .outcome(Target.parse("http://localhost/", false), Options.NONE);
  }

  private static CaseResult race(double clientShare) {
    CaseHeader header =
        new CaseHeader(
            Map.of(),
            Stream.of("a", "b").map(name -> new ContenderHeader(name, "", Map.of())).toList(),
            true,
            List.of());
    List<Trial> trials =
        IntStream.rangeClosed(1, 3)
            .boxed()
            .flatMap(
                round ->
                    Stream.of(
                        new Trial(round, 0, 1, trial(1000, 0.2)),
                        new Trial(round, 1, 1, trial(2000, clientShare))))
            .toList();
    return CaseResult.of(
        new CaseRecord(header, trials, null),
        new StudyHeader("load", null, "throughput", 0.05, 0, List.of(header)));
  }

  @Test
  void throughputRunsUntilTheLastAnswer() {
    assertThat(trial(1000, 0.2).values()).containsEntry(LoadMetrics.THROUGHPUT, 400.0);
  }

  @Test
  void aPercentileNeedsTenSamplesBeyondIt() {
    assertThat(trial(1000, 0.2).all(Fact.THIN_METRICS)).containsExactly("latency_p999");
    assertThat(trial(900, 0.2).isThin(LoadMetrics.P99)).isTrue();
  }

  @Test
  void aSaturatedGeneratorNamesNoWinner() {
    assertThat(race(0.5).winner()).isEqualTo("b");
    assertThat(race(0.95).winner()).isNull();
    assertThat(race(0.95).caveats()).extracting(Caveat::code).containsExactly("generator_bound");
  }
}
