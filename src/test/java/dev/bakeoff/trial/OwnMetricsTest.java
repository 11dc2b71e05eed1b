package dev.bakeoff.trial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

  private List<String> doubts(String regex, String printed) throws IOException {
    Path output = Files.writeString(dir.resolve("out"), printed.replace(";", "\n"));
    return new OwnMetrics(List.of(regex), List.of(), List.of())
        .addTo(Outcome.measured(Map.of()), List.of(output), dir.resolve("none")).caveats().stream()
            .map(Caveat::message)
            .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          (?<n>[0-9.]+) ops | did 1,234 ops       | as 234, which is only a part of 1,234.
          (?<n>[0-9.]+) s   | 0,53 s              | as 53, which is only a part of 0,53.
          (?<n>[0-9.]+) s   | 1.5e-3 s            | as 3, which is only a part of 1.5e-3.
          (?<n>[0-9.]+) dB  | gain -7 dB          | as 7, which is only a part of -7.
          t=(?<n>[0-9.]+)   | t=1.5e-3            | as 1.5, which is only a part of 1.5e-3.
          t=(?<n>[0-9]+)    | t=1,234,567.8 ms    | as 1, which is only a part of 1,234,567.8.
          (?<n>[^ ]+) ops   | a 950 ops;a 1,234 ops | is 1,234, which is not a plain number
          """)
  void aNumberThatIsMatchedInPartOrPassedOverGetsACaveat(String regex, String printed, String said)
      throws IOException {
    assertThat(doubts(regex, printed)).singleElement().asString().contains(said);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          (?<n>[0-9.]+) ops | 1,234 ops;950 ops
          (?<n>[0-9.]+) ops | run-3 ops
          ,(?<n>[0-9]+),    | 12,34,56
          t=(?<n>[0-9]+)    | t=12, u=5. t=7.
          t=(?<n>[^ ]+)     | t=1.5e-3 t=none
          """)
  void aWholeNumberGetsNone(String regex, String printed) throws IOException {
    assertThat(doubts(regex, printed)).isEmpty();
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
