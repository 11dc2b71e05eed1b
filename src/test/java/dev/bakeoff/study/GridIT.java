package dev.bakeoff.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.api.CaseResult;
import dev.bakeoff.api.Study;
import dev.bakeoff.testing.Cli;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The commands report a cost of their own, so nothing here depends on the machine's speed. */
class GridIT extends Cli {
  private static final String COSTS =
      "test {size}{mode} != 4b && echo '{\"cost\": {size}}' >$BAKEOFF_METRICS";

  @Test
  void everyReportOfAGridSaysWhichSettingMatters() throws Exception {
    write(
        "s.yaml",
        "parameters: {mode: [a, b], size: [1, 2, 4]}\n"
            + "run: {runs: 3, metric: 'cost:s', primary: cost}\n"
            + "contenders:\n  app: >-\n    "
            + COSTS);
    JsonNode grid = bakeoff("study s.yaml --out j --summary -").expect(1).first();
    assertThat(each(grid, "name")).hasSize(6).startsWith("app (mode = a, size = 1)");
    assertThat(grid.get("effects").findValuesAsText("value")).containsExactly("2", "4", "b");
    assertThat(grid.at("/effects/1/comparison/ratio").asDouble()).isCloseTo(4, within(1e-9));
    assertThat(grid.at("/effects/1/compared").asInt()).isEqualTo(1);

    List<String> exports = List.of("markdown", "asciidoc", "orgmode", "html");
    for (String export : exports) {
      bakeoff("report j --export-" + export + " " + export);
      assertThat(Files.readString(dir.resolve(export))).contains("Matters: size.", "1 of 2");
    }
  }

  @Test
  void theValuesOfASecretParameterAreToldApartByNumber() throws Exception {
    Result run =
        bakeoff("-r 1 -L token hunter2secret,otherSecret99 --summary -", "true {token}").expect(0);
    assertThat(run.first().get("effects").findValuesAsText("value")).containsExactly("*** #2");
    assertThat(run.json().toString()).doesNotContain("hunter2", "otherSecret");
  }

  @Test
  void theJavaApiFollowsTheSameRule() throws Exception {
    CaseResult grid =
        Study.commands()
            .parameter("mode", "a", "b")
            .parameter("size", 1, 2)
            .option("metric", "cost:s")
            .option("primary", "cost")
            .contender("app", COSTS)
            .rounds(3)
            .run()
            .onlyCase();
    assertThat(grid.contenders()).hasSize(4);
    assertThat(grid.effects().get(0).parameter()).isEqualTo("size");
    assertThat(grid.effects().get(0).comparison().orElseThrow().ratio().orElseThrow())
        .isCloseTo(2, within(1e-9));
  }
}
