package dev.bakeoff.kind.suite;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * {@code --explain} for Go's benchmarks, with changes so gross that they show on a busy machine.
 */
class GoExplainIT extends Cli {
  private static final String COMMIT =
      "git add -A && git -c user.name=t -c user.email=t@example.com commit -qm next";

  private static final String SUITE =
      """
      package m

      import "testing"

      var sum uint64
      var kept []*int

      func work() {
        for i := range 50_000 { sum = sum*31 + uint64(i) }
      }

      func slower() {
        for i := range %d { sum = sum*37 + uint64(i) }
      }

      func allocate() {
        for range %d { kept = make([]*int, 1000) }
      }

      func %s() {
        for i := range 50_000 { sum = sum*41 + uint64(i) }
      }

      func untimed() {
        for i := range 10_000_000 { sum = sum*43 + uint64(i) }
      }

      func BenchmarkComputes(b *testing.B) {
        untimed()
        b.ResetTimer()
        for i := range b.N {
          for range %d { work() }
          slower()
          allocate()
          %3$s()
          if i == 0 { b.StopTimer(); untimed(); b.StartTimer() }
        }
      }
      """;

  @BeforeEach
  void writeRevisions() throws Exception {
    Programs.require("go");
    write("go.mod", "module example.com/m\ngo 1.23\n");
    write("m_test.go", SUITE.formatted(10_000, 0, "before", 1));
    shell("git init -q && " + COMMIT).expect(0);
    write("m_test.go", SUITE.formatted(400_000, 200, "after", 8));
  }

  private Map<String, JsonNode> explain(String flags, String... more) throws Exception {
    return Benchmarks.byName(
        bakeoff("suite go . --git-rev HEAD,. -r 5 --summary - " + flags, more).expect(0));
  }

  @Test
  void eachKindOfChangeIsLaidAtItsOwnDoor() throws Exception {
    String journal = state.resolve("run.jsonl").toString();
    Map<String, JsonNode> cases = explain("--explain-time 40s --out " + journal);

    JsonNode computing = cases.get("BenchmarkComputes").at("/explanations/0/functions");
    assertThat(computing)
        .extracting(each -> each.get("name").asText() + " " + each.get("changed"))
        .contains("slower true", "work false", "allocate true");
    assertThat(computing.findValuesAsText("name")).doesNotContain("before", "after");
    assertThat(computing.get(0).get("file").asText()).isEqualTo("m_test.go");
    assertThat(read(journal).lines().filter(line -> line.contains("\"type\":\"profile\"")))
        .hasSize(1)
        .noneMatch(line -> line.matches(".*(untimed|bakeoff|\"file\":\"/).*"));
  }

  @Test
  void whereTheSamplerCannotBeBuiltInTheVerdictStands() throws Exception {
    String overlay = write("overlay.json", "{\"Replace\": {}}").toString();
    JsonNode only = explain("--explain --", "-overlay=" + overlay).get("BenchmarkComputes");
    assertThat(only.at("/explanations/0/problem").asText()).contains("leave out -overlay");
    assertThat(only.at("/explanations/0/comparison/ratio").asDouble()).isGreaterThan(2);
  }
}
