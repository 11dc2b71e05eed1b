package dev.bakeoff.trial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OwnMetricsTest {
  @TempDir Path dir;

  @Test
  void aNumberIsFoundWholeWhereverItStandsInALargeOutput() throws IOException {
    OwnMetrics metrics =
        new OwnMetrics(List.of("(?P<op_time>\\d+) ms"), List.of("op_time:ms:lower"), List.of());
    for (int after : new int[] {0, (1 << 19) - 5, (1 << 20) - 5, 3 << 20}) {
      Path output =
          Files.writeString(
              dir.resolve("out"),
              "1 ms\n" + "x".repeat(1 << 20) + "123456 ms" + "\n".repeat(after));
      assertThat(
              metrics
                  .addTo(Outcome.measured(Map.of()), List.of(output), dir.resolve("none"))
                  .values())
          .containsExactly(Map.entry(Metric.seconds("op_time"), 123.456));
    }
  }

  @Test
  void aMalformedMetricsFileFailsTheTrialWithItsLine() throws IOException {
    Path file = Files.writeString(dir.resolve("metrics"), "{\"a\": 1}\n{\"b\": \"fast\"}\n");
    assertThat(
            new OwnMetrics(List.of(), List.of(), List.of())
                .addTo(Outcome.measured(Map.of()), List.of(), file)
                .reason())
        .isEqualTo("$BAKEOFF_METRICS: line 2: \"b\" must be a number");
  }
}
