package dev.bakeoff.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Spec;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.process.Shell;
import dev.bakeoff.runner.Invocation;
import dev.bakeoff.runner.SpecWriter;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.study.YamlStudies;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FlagsAndYamlTest {
  @TempDir Path dir;

  private void assertSameStudy(String flags, String yaml) throws IOException {
    StudySpec fromFile =
        new YamlStudies().read(Files.writeString(dir.resolve("s.yaml"), yaml), Options.NONE);
    // All that may differ is where the study was written: its file, and with that its folder.
    StudySpec moved =
        new StudySpec(
            fromFile.kind(),
            fromFile.title(),
            null,
            Path.of(""),
            fromFile.options(),
            fromFile.cases().stream()
                .map(spec -> spec.map(FlagsAndYamlTest::inTheWorkingFolder))
                .toList());
    assertThat(moved).isEqualTo(CommandLines.spec(flags));
    assertThat(journalled(moved)).isEqualTo(journalled(CommandLines.spec(flags)));
  }

  private static ContenderSpec inTheWorkingFolder(ContenderSpec contender) {
    return ContenderSpec.of(
        contender.name(), contender.subject(), contender.parameters(), contender.options());
  }

  /** The spec that a journal would record, without its wording, and what a trend compares. */
  private static List<Object> journalled(StudySpec study) {
    Spec spec =
        SpecWriter.forJournal(new Masker())
            .write(study, new Invocation(List.of(), List.of(), Options.NONE));
    List<ContenderHeader> contenders =
        study.cases().stream()
            .flatMap(each -> each.contenders().stream())
            .map(ContenderSpec::header)
            .toList();
    return List.of(spec.identity(), spec.limits(), spec.cases(), contenders);
  }

  @Test
  void commandsGiveEqualSpecs() throws IOException {
    assertSameStudy(
        "run -r 5 --fail-if-worse 5 --git-rev main,HEAD -L n 1,2 -w {n} -N -i=1,2 --timeout 2s"
            + " --env A={n} --same-output -p one -p two -n a -n b 'seq {n}' 'seq 1 {n}'",
        """
        runs: 5
        fail-if-worse: 5%
        git-rev: [main, HEAD]
        parameters: {n: [1, 2]}
        run: {warmup: "{n}", shell: none, ignore-failure: [2, 1], timeout: 2000ms, env: {A: "{n}"}, same-output: yes}
        contenders:
          a: {command: "seq {n}", prepare: one}
          b: {command: "seq 1 {n}", prepare: two}
        """);
  }

  @Test
  void serversGiveEqualSpecs() throws IOException {
    assertSameStudy(
        "load -L c 10,100 -c {c} -m put -H 'Accept: text/html' --expect-status 200,3xx"
            + " --no-keepalive --name a --name b http://a/ http://b/",
        """
        parameters: {c: [10, 100]}
        load: {connections: "{c}", method: PUT, header: {Accept: text/html}, expect-status: [200, 3xx], no-keepalive: true}
        contenders: {a: "http://a/", b: "http://b/"}
        """);
  }

  @ParameterizedTest
  @CsvSource({
    "run --timeout 1500us x, run --timeout 1.5ms x",
    "run --timeout 2m --show-output=false x, run --timeout 120s x",
    "load --rate 1e3 -H A:1 http://a/, load --rate 1000 -H 'A: 1' http://a/"
  })
  void twoSpellingsGiveOneIdentity(String one, String other) {
    assertThat(journalled(CommandLines.spec(one))).isEqualTo(journalled(CommandLines.spec(other)));
  }

  @Test
  void formatsGiveEqualSpecs() throws IOException {
    assertSameStudy(
        "formats a.json b.csv --codecs jackson,avro --compress zstd --worker 'w=./w x'"
            + " --worker-heap 1g --primary size",
        """
        formats: {files: [a.json, b.csv], codecs: [jackson, avro], compress: zstd, worker: {w: ./w x}, worker-heap: 1024m, primary: size}
        """);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "go ./a 'b c' -- -run 'x{2}'",
        "[go, ./a, b c, --, -run, 'x{2}']",
        "{harness: go, targets: [./a, b c], args: [-run, 'x{2}']}",
        "{harness: go ./a, targets: '\"b c\"', args: '-- -run x{2}'}",
        "{harness: go -- -run, targets: [./a, b c], args: 'x{2}'}"
      })
  void aSuiteGivesEqualSpecsHoweverItIsWritten(String yaml) throws IOException {
    assertSameStudy("suite go ./a 'b c' -- -run 'x{2}'", "suite: " + yaml);
  }

  @Test
  void aSuitesSettingsGiveEqualSpecs() throws IOException {
    assertSameStudy(
        "suite go --env A=1 --env B=1 --env A=2", "suite: {harness: go, env: [A=1, B=1, A=2]}");
    assertSameStudy(
        "suite go -L gc 1,2 --env GOGC={gc}",
        "{parameters: {gc: [1, 2]}, suite: {harness: go, env: 'GOGC={gc}'}}");
    assertSameStudy(
        "suite go ./a --build-flags '' --build-flags -race -n a -n b",
        "{suite: go ./a, contenders: {a: {build-flags: ''}, b: {build-flags: -race}}}");
  }

  @Test
  void optionsAreWrittenAsFlagsThatGiveThemAgain() {
    Options options =
        CommandLines.parse(
                "run -r5 -L n 1,2 -L m -x -iN --same-output=false --details=false --git-rev a,b -w"
                    + " {n} -p '' -p --out")
            .options();
    assertThat(CommandLines.parse("run " + Shell.join(options.asFlags())).options())
        .isEqualTo(options);
  }

  @Test
  void wordsAreGroupedByWhatTheyBelongTo() {
    assertThat(
            CommandLines.parse("run -r5 a b -iN -L n -w --same-output c --sort=auto -- -w")
                .phrases())
        .extracting(phrase -> String.join(" ", phrase.words()))
        .containsExactly(
            "-r5", "a b", "-i", "-N", "-L n -w", "--same-output", "c", "--sort=auto", "-- -w");
  }

  @Test
  void anotherValueGivesAnotherSpec() {
    assertThat(CommandLines.spec("run -w 1 a b")).isNotEqualTo(CommandLines.spec("run -w 2 a b"));
  }

  @Test
  void aValueThatLooksLikeAFlagStaysAsItIs() {
    assertThat(CommandLines.spec("run -L f -i=1,-i=2 'echo {f}'").cases().get(0).contenders())
        .extracting(ContenderSpec::subject)
        .containsExactly("echo -i=1", "echo -i=2");
  }

  @Test
  void theStudyIsTheArgumentThatBelongsToNoFlag() throws IOException {
    Path real = Files.writeString(dir.resolve("real.yaml"), "contenders: {a: cat}");
    Path other =
        Files.writeString(dir.resolve("other.yaml"), "contenders: {a: {url: 'http://a/'}}");
    for (String flag : List.of("--input " + other, "--env CFG=prod.yaml")) {
      assertThat(CommandLines.parse("study " + flag + " " + real).positionals())
          .containsExactly(real.toString());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "run -N -S sh a|-N cannot be combined with --shell",
        "run -r 1 -r 2 a|--runs should be given only once",
        "run -w x a|--warmup: 'x' is not a whole number",
        "run -L n 1,x -w {n} a b|--warmup: 'x' is not a whole number",
        "load --rate 0 http://a/|--rate must be above 0",
        "run --reference-name r a|--reference-name needs --reference",
        "run -L d 1,2 --reference true -p 'sleep {d}' 'echo {d}'|--reference has no value for {d},"
            + " which --prepare uses",
        "run -L d 1,2 --reference 'echo {d}' 'echo {d}'|--reference has no value for {d}, which its"
            + " command uses"
      },
      quoteCharacter = '"')
  void aMistakeIsRefusedByName(String line, String message) {
    assertThatThrownBy(() -> CommandLines.spec(line))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(message);
  }

  @Test
  void aSwitchCanBeGivenAsFalse() {
    Options options =
        CommandLines.parse("run --show-output=false -N=false --tree-memory=true a").options();
    assertThat(options.settings().keySet())
        .filteredOn(options::has)
        .extracting(Option::name)
        .containsExactly("tree-memory");
  }

  @Test
  void listedExitCodesWinOverABareShorthand() {
    assertThat(CommandLines.spec("run --ignore-failure=1 -i a"))
        .isEqualTo(CommandLines.spec("run -i=1 a"));
  }

  @Test
  void aShortFlagMeansWhatTheFilesKindSays() throws IOException {
    Path file = Files.writeString(dir.resolve("s.yaml"), "contenders: {a: {url: 'http://a/'}}");
    assertThat(CommandLines.parse("study -c 5 -n 9 " + file).options().settings().keySet())
        .extracting(Option::name)
        .containsExactly("connections", "requests");
    assertThatThrownBy(() -> CommandLines.parse("study --conections 5 " + file))
        .hasMessageContaining("Did you mean \"--connections\"");
  }
}
