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
    for (int before : new int[] {0, (1 << 20) - (1 << 16) - 3, (1 << 20) - 3, 3 << 20}) {
      Path output =
          Files.writeString(
              dir.resolve("out"), "x".repeat(before) + "123456 ms" + "\n".repeat(1 << 20));
      assertThat(metrics.addTo(Outcome.measured(Map.of()), List.of(output), dir.resolve("none")))
          .isEqualTo(Outcome.measured(Map.of(Metric.seconds("op_time"), 123.456)));
    }
  }

  private Outcome extracted(String regex, String printed) throws IOException {
    Path output = Files.writeString(dir.resolve("out"), printed.replace(";", "\n"));
    return new OwnMetrics(List.of(regex), List.of(), List.of())
        .addTo(Outcome.measured(Map.of()), List.of(output), dir.resolve("metrics"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          (?<n>[0-9]+) s     | took 1.5 s              | 1.5
          (?<n>[0-9]+) s     | took .5 s               | 0.5
          (?<n>[0-9]+) s     | waiting...5 s           | 5
          (?<n>[0-9]+) ops   | 1e6 ops                 | 1000000
          (?<n>[0-9.]+) s    | 1.5e-3 s                | 0.0015
          t=(?<n>[0-9]+)     | t=1.5E+3                | 1500
          (?<n>[0-9.]+) dB   | gain=-7 dB              | -7
          (?<n>[0-9.]+) dB   | gain −7 dB              | -7
          .*(?<n>[0-9]+) ops | did 1100 ops            | 1100
          (?<n>[0-9.]+) ops  | run-3 ops               | 3
          (?<n>[0-9]+) ms    | p99:120 ms              | 120
          (?<n>[0-9]+) ms    | 12:00:01 120 ms         | 120
          (?<n>[0-9]+) ms    | 1000  120 ms            | 120
          ,(?<n>[0-9]+),     | 12,34,56                | 34
          [ ](?<n>[0-9]+) ms | 4 120 ms                | 120
          t=(?<n>[0-9]+)     | t=12, u=5.              | 12
          t=(?<n>[^ ]+)      | t=1.5e-3 t=none         | 0.0015
          """)
  void theWholeNumberIsRead(String regex, String printed, double value) throws IOException {
    assertThat(extracted(regex, printed))
        .isEqualTo(Outcome.measured(Map.of(Metric.count("n"), value)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          (?<n>[0-9]+) ops    | did 1,100 ops       | 1,100
          (?<n>[0-9]+) ops    | did 1 100 ops       | 1 100
          (?<n>[0-9]+) ops    | did 1'100 ops       | 1'100
          (?<n>[0-9]+) ops    | did 1_100 ops       | 1_100
          (?<n>[0-9]+).* ops  | did 1,100 ops       | 1,100
          (?<n>[0-9.]+) s     | 0,53 s              | 0,53
          (?<n>[0-9.]+)elapsed| 1:05.30elapsed      | 1:05.30
          t=(?<n>[0-9]+)      | t=1.234.567,8 ms    | 1.234.567,8
          t=(?<n>[0-9.]+)     | t=1.2k              | 1.2k
          (?<n>[^ ]+) ops     | a 950 ops;a 1,234 ops | 1,234
          """)
  void aNumberThatIsNotPlainFailsTheTrial(String regex, String printed, String whole)
      throws IOException {
    assertThat(extracted(regex, printed).reason()).contains("n is " + whole + ", which is not");
  }

  @Test
  void ofSeveralValuesTheLastCountsAndThatIsSaid() throws IOException {
    Outcome printed = extracted("(?<n>[0-9]+) ms", "1 ms" + ";".repeat(3 << 20) + "2 ms");
    Files.writeString(dir.resolve("metrics"), "{\"n\": 1}\n{\"n\": 2}\n");
    for (Outcome outcome : List.of(printed, extracted("(?<n>[0-9]+) ms", ""))) {
      assertThat(outcome.values()).containsExactly(Map.entry(Metric.count("n"), 2.0));
      assertThat(outcome.caveats()).extracting(Caveat::code).containsExactly("several_matches");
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
