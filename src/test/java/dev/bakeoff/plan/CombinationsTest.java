package dev.bakeoff.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.testing.Studies;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CombinationsTest {
  private static final String TWO_BY_TWO = "parameters: {a: [1, 2], b: [x, y]}\n";

  @TempDir Path dir;

  private List<String> cases(String yaml) throws IOException {
    return lines(Studies.read(dir, yaml, Options.NONE));
  }

  private static List<String> lines(StudySpec study) {
    return study.cases().stream()
        .map(spec -> CaseHeader.label(spec.parameters()) + ": " + String.join(" | ", spec.names()))
        .toList();
  }

  @Test
  void oneContenderBecomesOneForEachCombinationWhereverTheParameterStands() throws IOException {
    StudySpec study =
        Studies.read(
            dir,
            "parameters: {cap: [100, 200]}\n"
                + "contenders: {app: {url: 'http://a/', services: {app: {start: 'app {cap}'}}}}",
            Options.NONE);
    assertThat(lines(study)).containsExactly(": app (cap = 100) | app (cap = 200)");
    assertThat(study.services().map(each -> each.start())).containsExactly("app 100", "app 200");
    assertThat(
            cases(
                "parameters: {c: [1, 8]}\n"
                    + "load: {connections: '{c}'}\n"
                    + "contenders: {a: 'http://a/'}"))
        .containsExactly(": a (c = 1) | a (c = 8)");
  }

  @Test
  void aNameGetsOnlyTheParametersThatItLacks() throws IOException {
    assertThat(cases(TWO_BY_TWO + "contenders: {'w{a}': run}"))
        .containsExactly(": w1 (b = x) | w2 (b = x) | w1 (b = y) | w2 (b = y)");
  }

  @Test
  void severalContendersOrRevisionsKeepTheirCases() throws IOException {
    assertThat(cases("parameters: {a: [1, 2]}\ncontenders: {p: run, q: run}"))
        .containsExactly("a=1: p | q", "a=2: p | q");
    assertThat(cases("git-rev: main,.\nparameters: {a: [1, 2]}\ncontenders: {p: run}"))
        .containsExactly("a=1: p", "a=2: p");
  }

  @Test
  void aParameterWithOneValueStaysTheCases() throws IOException {
    assertThat(cases("parameters: {a: [1, 2], n: [9]}\ncontenders: {p: run}"))
        .containsExactly("n=9: p (a = 1) | p (a = 2)");
    assertThat(cases("parameters: {n: [9]}\ncontenders: {p: run}")).containsExactly("n=9: p");
  }

  @Test
  void aParameterOfASharedServiceStillMakesCases() throws IOException {
    Files.writeString(dir.resolve("db.conf"), "mode {b}");
    for (String service : List.of("{start: 'db {b}'}", "{start: db, templates: [db.conf]}")) {
      assertThat(cases(TWO_BY_TWO + "services: {db: " + service + "}\ncontenders: {p: run}"))
          .containsExactly("b=x: p (a = 1) | p (a = 2)", "b=y: p (a = 1) | p (a = 2)");
    }
  }

  @Test
  void aParameterThatNamesMakesOrReadsAnInputStillMakesCases() throws IOException {
    String codec = "}\ncontenders: {'z{a}': 'jackson+zstd:{a}'}";
    assertThat(cases(TWO_BY_TWO + "formats: {files: ['{b}.json']" + codec))
        .containsExactly("file=x.json, b=x: z1 | z2", "file=y.json, b=y: z1 | z2");
    for (String key : List.of("setup: 'make {b}'", "delimiter: '{b}'")) {
      assertThat(cases(TWO_BY_TWO + "formats: {files: [f], " + key + codec))
          .containsExactly("file=f, b=x: z1 | z2", "file=f, b=y: z1 | z2");
    }
  }

  @Test
  void codecsAreCountedAsTheKindChoosesThem() throws IOException {
    String start = "parameters: {a: [1, 2]}\nformats: {files: [f], ";
    assertThat(cases(start + "input-format: raw, compress: 'zstd:{a}'}"))
        .containsExactly("file=f: zstd:1 | zstd:2");
    assertThat(cases(start + "codecs: jackson, batch: '{a}'}"))
        .containsExactly("file=f: jackson (a = 1) | jackson (a = 2)");
    assertThat(cases(start + "codecs: jackson, compress: 'zstd:{a}'}")).hasSize(2);
  }

  @Test
  void aFilterKeepsTheCombinationsOfAGridThatMatch() throws IOException {
    String grid = TWO_BY_TWO + "contenders: {p: 'true'}\nfilter: ";
    assertThat(lines(Studies.plan(dir, grid + "b=y").study()))
        .containsExactly(": p (a = 1, b = y) | p (a = 2, b = y)");
    assertThatThrownBy(() -> Studies.plan(dir, grid + "b=z"))
        .hasMessageContaining("their labels are like a=1, b=x; a=2, b=x");
  }
}
