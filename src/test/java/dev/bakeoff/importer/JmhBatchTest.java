package dev.bakeoff.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.bakeoff.stats.CaseResult;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** JMH scores a batch of calls as one operation. */
class JmhBatchTest extends Importing {
  private static String jmh(String mode, int batch, String unit, int score, int bytes) {
    return """
    [{"benchmark": "b", "mode": "%s", "forks": 1, "measurementBatchSize": %d,
      "primaryMetric": {"scoreUnit": "%s", "rawData": [[%d]]},
      "secondaryMetrics": {"gc.alloc.rate.norm": {"scoreUnit": "B/op", "rawData": [[%d]]}}}]
    """
        .formatted(mode, batch, unit, score, bytes);
  }

  @Test
  void timesAndAllocationsAreOfOneCall() throws IOException {
    CaseResult result = first(jmh("avgt", 1, "s/op", 2, 16), jmh("avgt", 5, "s/op", 10, 80));
    assertThat(mean(result, 1, "time")).isCloseTo(2, within(1e-9));
    assertThat(mean(result, 1, "gc.alloc.rate.norm")).isCloseTo(16, within(1e-9));
    assertThat(caveats(result)).doesNotContain("settings_differ");
  }

  @Test
  void throughputCountsCalls() throws IOException {
    assertThat(mean(first(jmh("thrpt", 5, "ops/s", 20, 80)), 0, "throughput")).isEqualTo(100);
  }

  @Test
  void aSingleShotsAllocationIsJmhsOwnAndIsLeftOut() throws IOException {
    CaseResult result = first(jmh("ss", 4, "s/op", 8, 299_000));
    assertThat(mean(result, 0, "time")).isEqualTo(2);
    assertThat(result.contenders().metric("gc.alloc.rate.norm")).isEmpty();
  }
}
