package dev.bakeoff.importer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Neither a direction nor a pair is guessed in silence. */
class GuessesTest extends Importing {
  @ParameterizedTest
  @CsvSource({
    "req_sec, 1, higher",
    "ops_sec, 1, higher",
    "MB_s, 1, higher",
    "tokens_per_ms, 1, higher",
    "rows_per_us, 1, higher",
    "instructions_per_cycle, 1, higher",
    "cpu_efficiency, 1, higher",
    "rows/cpu-sec, rows/cpu-sec, higher",
    "memory_free, B, unknown",
    "bytes_saved, B, unknown",
    "time_saved, s, unknown",
    "widgets_sec, 1, unknown",
    "rows_per_mb, 1, unknown",
    "cpu_seconds_per_second, 1, unknown",
    "cycles_per_instruction, 1, lower",
    "errors_per_ms, 1, lower",
    "ns_per_row, 1, lower",
    "build_sec, 1, lower",
    "request_ms, 1, lower",
    "parse, s, lower"
  })
  void aDirectionIsGivenOnlyWhereItIsPlain(String name, String unit, String direction) {
    assertThat(UsualDirection.of(name, unit).map(Words::of).orElse("unknown")).isEqualTo(direction);
  }

  private static String timed(String... names) {
    return (String.join(" 1 5 ns/op\n", names) + " 1 5 ns/op\n").repeat(3);
  }

  @Test
  void aSizeIsNotTakenForACpuCount() throws IOException {
    assertThat(outline(timed("BenchmarkA/size-10"), timed("BenchmarkA/size-1000")))
        .containsExactly(
            "BenchmarkA/size-10 [3, unsupported]", "BenchmarkA/size-1000 [unsupported, 3]");
    assertThat(
            outline(
                timed("BenchmarkA/n-10", "BenchmarkB/n-10"),
                timed("BenchmarkA/n-20", "BenchmarkB/n-20")))
        .hasSize(4);
  }

  @Test
  void subBenchmarksStillPairWhereTheSuffixIsPlain() throws IOException {
    assertThat(outline(timed("BenchmarkA/size-10-8"), timed("BenchmarkA/size-10-16"))).hasSize(1);
    assertThat(
            outline(
                timed("BenchmarkA/read-8", "BenchmarkA/write-8"),
                timed("BenchmarkA/read-4", "BenchmarkA/write-4")))
        .hasSize(2);
  }

  @Test
  void pairingByOrderIsSaid() throws IOException {
    String journal = Files.readString(Path.of("src/test/resources/journals/format-1-run.jsonl"));
    String one = journal.replace("sleep 0.01", "login ***");
    assertThat(caveats(first(one, one))).doesNotContain("settings_differ");
    String two = one.replace("sleep 0.05", "login *** #2");
    CaseResult result = first(two, two);
    assertThat(result.caveats()).anyMatch(caveat -> caveat.message().contains("by their order"));
  }
}
