package dev.bakeoff.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.plan.TrialOptions;
import dev.bakeoff.runner.Kinds;
import dev.bakeoff.testing.Given;
import dev.bakeoff.testing.Studies;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StudyFileTest {
  @TempDir Path dir;

  private StudySpec read(String yaml, String... overrides) throws IOException {
    return Studies.read(
        dir,
        yaml,
        Given.options(
            OptionTable.of(Kinds.sharedOptions(), Kinds.ALL.get(0).options()), overrides));
  }

  @Test
  void theCommandLineWinsOverAContenderAndThatOverItsSection() throws IOException {
    StudySpec study =
        read(
            "runs: 9\n"
                + "run: {prepare: section, check: section, conclude: section}\n"
                + "contenders: {a: {command: x, check: own, conclude: own}}",
            "conclude=flag",
            "max-runs=3");
    Options options = study.cases().get(0).baseline().options();
    assertThat(
            Stream.of(TrialOptions.PREPARE, TrialOptions.CHECK, TrialOptions.CONCLUDE)
                .map(options::get))
        .containsExactly("section", "own", "flag");
    assertThat(study.options().has(StudyOptions.RUNS)).isFalse();
  }

  @Test
  void aContendersKeyTellsTheKind() throws IOException {
    assertThat(read("contenders: {a: {url: 'http://a/'}}").kind().name()).isEqualTo("load");
    assertThat(read("contenders: {a: x}").kind().name()).isEqualTo("run");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "command: ./prog\nsetup: make",
        "run: ./prog\nsetup: make",
        "run: {command: ./prog, setup: make}",
        "setup: make\ncontenders: {./prog: ./prog}"
      })
  void oneCommandNeedsNeitherASectionNorAName(String yaml) throws IOException {
    assertThat(read(yaml).cases().get(0).contenders())
        .extracting(
            each -> each.name(),
            each -> each.subject(),
            each -> each.options().get(TrialOptions.SETUP))
        .containsExactly(tuple("./prog", "./prog", "make"));
  }

  @ParameterizedTest
  @CsvSource({
    "url: http://a/,load",
    "code: f(),functions",
    "files: a.json,formats",
    "formats: a.json,formats",
    "harness: go,suite"
  })
  void aKeyAtTheTopTellsTheKind(String yaml, String kind) throws IOException {
    assertThat(read(yaml).kind().name()).isEqualTo(kind);
  }

  @Test
  void theParametersOfOneCommandMakeContendersOrUnderRevisionsCases() throws IOException {
    String yaml = "command: ./prog {n}\nparameters: {n: [1, 2]}\n";
    assertThat(read(yaml).cases())
        .extracting(spec -> spec.names())
        .containsExactly(List.of("./prog 1", "./prog 2"));
    assertThat(read(yaml + "git-rev: a,b").cases())
        .extracting(spec -> spec.names())
        .containsExactly(List.of("./prog 1"), List.of("./prog 2"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{git-rev: a} | needs \"command\" or \"contenders\"",
        "{comand: a} | Did you mean \"command\"?",
        "{command: a, url: b} | unknown key \"url\"",
        "{command: [a, b]} | \"command\" must be one value",
        "{command: 'a {sise}', parameters: {size: 1}} | unknown placeholder {sise}",
        "{env: A=1, run: {command: a, env: B=1}} | \"env\" is given both here and in run"
      })
  void aStudyWithoutContendersIsCheckedLikeAnyOther(String yaml, String message) {
    assertThatThrownBy(() -> read(yaml)).hasMessageContaining(message);
  }

  @Test
  void eachContenderHasItsOwnServicesEvenIfAllElseIsEqual() throws IOException {
    StudySpec study =
        read(
            "contenders:\n"
                + "  a: {command: x, services: {app: {start: one}}}\n"
                + "  b: {command: x, services: {app: {start: two}}}");
    assertThat(study.cases().get(0).contenders())
        .extracting(contender -> contender.services().get(0).start())
        .containsExactly("one", "two");
  }

  @Test
  void filesToWriteAreInTheStudysFolder() throws IOException {
    assertThat(read("out: j\ncontenders: {a: x}").options().get(StudyOptions.OUT))
        .isEqualTo(dir.resolve("j"));
    assertThat(read("out: j\ncontenders: {a: x}", "out=k").options().get(StudyOptions.OUT))
        .isEqualTo(Path.of("k"));
  }

  @Test
  void eachFileOfEachCombinationIsACase() throws IOException {
    assertThat(read("parameters: {n: [1, 2]}\nformats: {files: ['{tmp}/{n}.json', b.csv]}").cases())
        .extracting(spec -> spec.input() + " as " + CaseHeader.label(spec.parameters()))
        .containsExactly(
            "{tmp}/1.json as file=1.json, n=1",
            "b.csv as file=b.csv, n=1",
            "{tmp}/2.json as file=2.json, n=2",
            "b.csv as file=b.csv, n=2");
  }

  @Test
  void aParameterOfTheWrongTypeIsBlamedOnTheKeyThatUsesIt() {
    assertThatThrownBy(
            () -> read("parameters: {n: [1, many]}\nrun:\n  warmup: '{n}'\ncontenders: {a: x}"))
        .hasMessageEndingWith("s.yaml:3: --warmup: 'many' is not a whole number");
  }

  @Test
  void aSwitchThatIsOffDisplacesNothing() throws IOException {
    assertThat(
            read("run: {output: o.txt}\ncontenders: {a: {command: x, show-output: false}}")
                .cases()
                .get(0)
                .baseline()
                .options()
                .values())
        .contains("o.txt");
  }
}
