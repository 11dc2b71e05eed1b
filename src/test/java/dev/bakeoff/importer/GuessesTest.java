package dev.bakeoff.importer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.stats.CaseResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** No pair is guessed in silence. */
class GuessesTest extends Importing {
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
