package dev.bakeoff.stats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Trial;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Work that is skipped because output is discarded. Sizes are in MiB. */
class UnevenOutputTest {
  private static final double MIB = 1 << 20;

  private static ContenderResult command(
      String line, double seconds, double read, double written, long input) {
    Outcome outcome =
        Outcome.measured(
                Map.of(
                    Metric.WALL_TIME,
                    seconds,
                    Metric.bytes("read").with(Metric.Trait.PROCESS_READS),
                    read * MIB,
                    Metric.bytes("written").with(Metric.Trait.PROCESS_WRITES),
                    written * MIB,
                    Metric.PEAK_RSS,
                    2 * MIB))
            .withDetail(UnevenWork.INPUT_BYTES, Long.toString(input << 20))
            .withDetail(UnevenWork.OUTPUT, UnevenWork.DISCARDED);
    return new ContenderResult(
        new ContenderHeader(line, line, Map.of()), List.of(new Trial(1, line, 1, outcome)));
  }

  @ParameterizedTest
  @CsvSource({
    "cat big | grep 1, 22.1, 22, cat big | awk /1/, 44, 36, 22, 1",
    "cat big | grep 1, 22.1, 22, awk /1/ big, 22, 14, 22, 1",
    "cat dir/* | grep 1, 22.1, 22, cat dir/* | awk /1/, 44, 36, 0, 1",
    "seq 3000000 | grep 1, 0.1, 22, seq 3000000 | awk /1/, 22, 36, 0, 1",
    "./search dir, 3, 0, awk /1/ dir/*, 22, 14, 0, 1",
    "grep -r 1 dir, 22, 0, awk /1/ dir/*, 22, 14, 0, 1",
    "gzip -1 -c big, 22, 7, gzip -9 -c big, 22, 6, 22, 0",
    "wc -l dir/*, 22, 0.001, cat -n dir/*, 22, 44, 0, 0",
    "cat big | wc -l, 44, 22, cat big | sort | wc -l, 66, 44, 22, 0",
    "cat big | grep absent, 44, 22, cat big | awk /absent/, 44, 22, 22, 0",
    "cat dir/* | tr 1 2, 44, 44, cat dir/* | rev | rev | rev, 88, 88, 0, 0",
    "awk '/1|2/' big, 22, 18, cat big | sort, 44, 44, 22, 0",
    "true, 0.01, 0, seq 3000000, 0.01, 22, 0, 0"
  })
  void onlySkippedWorkIsPointedOut(
      String fast,
      double read,
      double written,
      String slow,
      double slowRead,
      double slowWritten,
      long input,
      int caveats) {
    assertThat(
            UnevenWork.find(
                List.of(
                    command(fast, 0.01, read, written, input),
                    command(slow, 0.2, slowRead, slowWritten, input))))
        .hasSize(caveats);
  }
}
