package dev.bakeoff.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Latencies;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Trial;
import dev.bakeoff.stats.ContenderResult;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;

class PooledLatencyTest {
  private static final Metric MAX = Metric.seconds("slowest").atPercentile(100);
  private static final Metric P99 = Metric.seconds("tail").atPercentile(99);

  /** 100 requests of 1 ms, but for {@code slow} that take {@code slowest} ms. */
  private static Trial trial(int round, int slow, long slowest) {
    Histogram nanos = new Histogram(3);
    nanos.recordValueWithCount(1_000_000, 100 - slow);
    nanos.recordValueWithCount(slowest * 1_000_000, slow);
    return new Trial(
        round,
        0,
        1,
        Outcome.measured(Map.of(MAX, slowest / 1e3, P99, slow > 1 ? slowest / 1e3 : 0.001))
            .with(Fact.LATENCIES, Latencies.of(nanos)));
  }

  @Test
  void maximaAndPercentilesAreShownOverAllRequests() {
    ContenderResult contender =
        new ContenderResult(
            new ContenderHeader("a", "", Map.of()),
            List.of(trial(1, 1, 168), trial(2, 10, 50), trial(3, 1, 31)));
    assertThat(Display.shown(contender, MAX).orElseThrow().mean()).isEqualTo(0.168);
    // Of 300 requests, the fourth slowest is one of the ten that took 50 ms.
    assertThat(Display.shown(contender, P99).orElseThrow().mean()).isEqualTo(0.050);
    assertThat(contender.summary(MAX).orElseThrow().mean()).isCloseTo(0.083, within(1e-9));
  }
}
