package dev.bakeoff.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NativeHarnessesTest {
  @Test
  void onlyANameThatTwoProgramsHaveGetsItsProgram() {
    List<Benchmark> named =
        NativePrograms.toldApart(
            List.of(
                new Benchmark("x", "a", "x"),
                new Benchmark("b: y", "b", "b: y"),
                new Benchmark("x", "b", "x")));
    assertThat(named).extracting(Benchmark::name).containsExactly("a: x", "b: y", "b: x");
    assertThat(named).extracting(NativePrograms::ownName).containsExactly("x", "b: y", "x");
  }

  @Test
  void aMarkIsFoundAcrossTwoChunks(@TempDir Path dir) throws Exception {
    Path file = Files.writeString(dir.resolve("a"), " ".repeat((1 << 20) - 2) + "mark");
    assertThat(NativePrograms.hasAnyOf(file, List.of("other", "mark"))).isTrue();
    assertThat(NativePrograms.hasAnyOf(file, List.of("other"))).isFalse();
  }

  @Test
  void theUsersFlagsReplaceOursAndAFilterStaysOutOfTrials() {
    CriterionWords words =
        new CriterionWords(List.of("--sample-size", "20", "parse", "--exact", "-n"));
    assertThat(words.over(List.of("--sample-size=10", "--noplot", "--nresamples=10")))
        .containsExactly("--sample-size", "20", "--noplot", "--nresamples=10");
    assertThatThrownBy(() -> new CriterionWords(List.of("--save-baseline=main")))
        .hasMessageContaining("not with a baseline");
  }

  @Test
  void aTargetIsAPackageOrTheNameOrPlaceOfBenchTargets() {
    CargoTargets targets =
        new CargoTargets(
            """
            {"packages": [
              {"name": "a", "targets": [
                {"name": "a", "kind": ["lib"], "src_path": "/w/a/src/lib.rs"},
                {"name": "lex", "kind": ["bench"], "src_path": "/w/a/benches/lex.rs"}]},
              {"name": "b", "targets": [
                {"name": "io", "kind": ["bench"], "src_path": "/w/b/benches/io.rs"}]}]}
            """);
    Path folder = Path.of("/w");
    assertThat(targets.flagsFor("b", folder)).containsExactly("--package", "b");
    assertThat(targets.flagsFor("io", folder)).containsExactly("--package", "b", "--bench", "io");
    assertThat(targets.flagsFor("a/benches", folder))
        .containsExactly("--package", "a", "--bench", "lex");
    assertThat(targets.flagsFor("a/src", folder)).isEmpty();
  }
}
