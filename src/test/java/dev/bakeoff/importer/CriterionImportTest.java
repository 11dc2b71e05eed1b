package dev.bakeoff.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.bakeoff.model.Metric;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CriterionImportTest extends Importing {
  private static String samples(String times) {
    return "{\"sampling_mode\":\"Linear\",\"iters\":[1.0,2.0,3.0],\"times\":[" + times + "]}";
  }

  private void save(String folder, String id, String throughput, String times) throws IOException {
    Path result = Files.createDirectories(dir.resolve(folder));
    Files.writeString(result.resolve("sample.json"), samples(times));
    Files.writeString(
        result.resolve("benchmark.json"),
        "{\"full_id\":\"" + id + "\",\"throughput\":" + throughput + "}");
  }

  private List<CaseResult> report(String... paths) {
    List<ResultFile> files =
        Stream.of(paths).map(path -> new ResultFile(path, dir.resolve(path))).toList();
    Imports.Options options = new Imports.Options(null, null, metrics, table, null);
    return Analysis.of(Imports.read(files, options, List.of(), run -> run)).cases();
  }

  @Test
  void aFolderGivesEachLatestResultUnderItsOwnId() throws IOException {
    save("c/g/a_b/new", "g/a:b", "{\"Bytes\":100}", "10,20,30");
    save("c/g/a_b/base", "g/a:b", "{\"Bytes\":100}", "50,100,150");
    save("c/new/new", "new", "{\"Elements\":4}", "2,4,6");
    List<CaseResult> cases = report("c");
    assertThat(cases)
        .extracting(each -> each.header().parameters().get("benchmark"))
        .containsExactly("g/a:b", "new");
    assertThat(mean(cases.get(0), 0, "time")).isCloseTo(10e-9, withinPercentage(1e-6));
    assertThat(mean(cases.get(0), 0, "throughput")).isCloseTo(1e10, withinPercentage(1e-6));
    assertThat(mean(cases.get(1), 0, "throughput")).isCloseTo(2e9, withinPercentage(1e-6));
    assertThat(caveats(cases.get(0))).contains("single_process");

    CaseResult paired = report("c/g/a_b/base", "c/g/a_b/new/sample.json").get(0);
    assertThat(mean(paired, 0, "time")).isCloseTo(50e-9, withinPercentage(1e-6));
    assertThat(mean(paired, 1, "time")).isCloseTo(10e-9, withinPercentage(1e-6));
  }

  @Test
  void copiedSamplesPairWithEachOther() throws IOException {
    assertThat(outline(samples("10,20,30"), samples("11,22,33")))
        .containsExactly("criterion [3, 3]");
  }

  @Test
  void aTrialHasTheSlopeThatCriterionPrints() throws IOException {
    save("a/new", "a", "null", "24,20,30");
    Metric time = Metric.seconds("call_time");
    // (1 × 24 + 2 × 20 + 3 × 30) / (1 + 4 + 9) = 11, where the mean would be 14.7.
    assertThat(NativeTrials.ofCriterion(dir, time).get(0).outcome().values().get(time))
        .isCloseTo(11e-9, withinPercentage(1e-6));
  }

  @Test
  void whatHasNoWholeSamplesIsRefused() throws IOException {
    assertThatThrownBy(() -> report(".")).hasMessageContaining("no new/sample.json");
    assertThatThrownBy(() -> first("{\"mean\":{\"point_estimate\":1}}"))
        .hasMessageContaining("give its sample.json");
    save("z/new", "a", "null", "10,20");
    assertThatThrownBy(() -> report("z")).hasMessageContainingAll("z/new", "equally many");
  }
}
