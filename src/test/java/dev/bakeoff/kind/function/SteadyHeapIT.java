package dev.bakeoff.kind.function;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import org.junit.jupiter.api.Test;

class SteadyHeapIT extends Cli {
  /** Each call allocates 2 GB, in 500,000 pages, and fails if a tenth of them are new. */
  private static final String INIT =
      """
      int[] xs = new int[1000];
      Object kept;
      int calls;
      long faults() throws IOException {
        String stat = Files.readString(Path.of("/proc/self/stat"));
        return Long.parseLong(stat.substring(stat.lastIndexOf(')') + 2).split(" ")[7]);
      }
      long churn() throws IOException {
        // Only a timed worker keeps no results and makes a second call.
        if (Boolean.getBoolean("bakeoff.keepsResults") || calls++ == 0) return 0;
        long before = faults();
        for (int i = 0; i < 500_000; i++) kept = xs.clone();
        if (faults() - before > 50_000) throw new Error(faults() - before + " page faults");
        return 0;
      }
      """;

  @Test
  void aSnippetThatAllocatesReusesItsPagesAlsoUnderTheUsersOwnFlags() throws Exception {
    write("init.jsh", INIT);
    write(
        "s.yaml",
        """
        functions: {lang: java, runs: 1, warmup-time: 1ms, duration: 1ms, init-file: init.jsh, code: churn()}
        contenders:
          usual: {}
          small: {jvm-flag: -Xmx64m}
          parallel: {jvm-flag: -XX:+UseParallelGC}
        """);
    JsonNode result = bakeoff("study s.yaml --summary -").expect(0).first();
    assertThat(each(result, "status")).containsExactly("ok", "ok", "ok");
    assertThat(mean(result, 1, "peak_rss")).isLessThan(200e6);
  }

  @Test
  void thePeakShowsWhatASnippetKeepsAndNotTheHeapThatItNeverUsed() throws Exception {
    write(
        "s.yaml",
        """
        functions: {lang: java, runs: 1, warmup-time: 1ms, duration: 1ms, code: kept.length}
        contenders:
          lean: {init: "var kept = new byte[1];"}
          heavy: {init: "var kept = new byte[50_000_000];"}
        """);
    JsonNode result = bakeoff("study s.yaml --summary -").expect(0).first();
    assertThat(mean(result, 0, "peak_rss")).isBetween(10e6, 120e6);
    assertThat(mean(result, 1, "peak_rss") - mean(result, 0, "peak_rss")).isBetween(40e6, 70e6);
  }
}
