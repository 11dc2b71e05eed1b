package dev.bakeoff.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.bakeoff.stats.CaseResult;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class VitestImportTest extends Importing {
  private static String report(String... files) {
    return "{\"files\": [" + String.join(",", files) + "]}";
  }

  private static String file(String path, String hash, double mean) {
    return """
    {"filepath": "%s", "groups": [{"fullName": "a.bench.ts > g", "benchmarks":
      [{"id": "%s_0_0", "name": "x", "mean": %s, "sd": 0.1, "df": 99}]}]}
    """
        .formatted(path, hash, mean);
  }

  @Test
  void version4GivesMillisecondsAndNoTimeForABenchmarkThatThrew() throws IOException {
    String text = fixture("vitest-4.json");
    assertThat(outline(text))
        .containsExactly(
            "s.bench.js > top [1]",
            "s.bench.js > a/b (c) > x [1]",
            "s.bench.js > a/b (c) > x #2 [1]",
            "s.bench.js > a/b (c) > throws [failed]");
    assertThat(mean(first(text), 0, "time")).isCloseTo(61.414e-9, withinPercentage(0.01));
    assertThat(caveats(first(text))).contains("no_samples", "single_process");
  }

  @Test
  void version5NamesABenchmarkByItsTestAndLeavesOutStoredResults() throws IOException {
    String text = fixture("vitest-5.json");
    assertThat(outline(text))
        .containsExactly(
            "s.bench.js > g > t > y [1]",
            "s.bench.js > g > t > x [1]",
            "s.bench.js > g > bad [failed]");
    assertThat(mean(first(text), 0, "time")).isCloseTo(51.865e-9, withinPercentage(0.01));
    assertThat(outline(text.replace("\"rank\": 1", "\"fromStore\": true"))).hasSize(2);
  }

  @Test
  void namesakesPairAcrossCheckoutsInWhateverOrderTheFilesRan() throws IOException {
    List<CaseResult> cases =
        cases(
            report(
                file("/old/pkg/one/a.bench.ts", "1", 1),
                file("/old/pkg/other/a.bench.ts", "2", 2),
                file("/old/pkg/other/a.bench.ts", "3", 3)),
            report(
                file("/b/new/pkg/other/a.bench.ts", "3", 3),
                file("/b/new/pkg/other/a.bench.ts", "2", 2),
                file("/b/new/pkg/one/a.bench.ts", "1", 1)));
    assertThat(cases)
        .extracting(each -> each.header().parameters().get("benchmark"))
        .containsExactly(
            "one/a.bench.ts > g > x", "other/a.bench.ts > g > x", "other/a.bench.ts > g > x #2");
    assertThat(cases).extracting(each -> mean(each, 1, "time")).containsExactly(1e-3, 2e-3, 3e-3);
    assertThat(cases).extracting(each -> mean(each, 0, "time")).containsExactly(1e-3, 2e-3, 3e-3);
  }

  @Test
  void aReportOfOrdinaryTestsIsRefused() {
    String text =
        """
        {"testResults": [{"name": "/a.test.js", "assertionResults": [{"title": "t", "status": "failed"}]}]}
        """;
    assertThatThrownBy(() -> first(text)).hasMessageContaining("hold no benchmark");
  }
}
