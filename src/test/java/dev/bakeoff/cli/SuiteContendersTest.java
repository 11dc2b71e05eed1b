package dev.bakeoff.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.plan.TrialOptions;
import dev.bakeoff.runner.Planner;
import dev.bakeoff.study.YamlStudies;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which contenders a suite's flags and keys make, and which are refused before any build. */
class SuiteContendersTest {
  @TempDir Path dir;

  private StudySpec file(String yaml) throws IOException {
    return new YamlStudies().read(Files.writeString(dir.resolve("s.yaml"), yaml), Options.NONE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          go ./... -r 3 -- -r 4                                 | go ./... -- -r 4
          -- go ./... -- -v                                     | go ./... -- -v
          pytest --python a --python b --setup x --setup y      | a; b
          gbench b --setup x --setup y                          | x; y
          go --env GOGC=100 --env X=1 --env GOGC=400            | GOGC=100; GOGC=400
          go --build-flags '' --build-flags -gcflags=-B         | no build-flags; -gcflags=-B
          pytest --env A=1 --env 'A=b c' --python p --python q  | A=1 p; A='b c' q
          go -L gc 100,off --env GOGC={gc}                      | gc=100; gc=off
          go --env A=1 --env A=2 -n old -n new                  | old; new
          """)
  void contendersAreNamedByWhatTellsThemApart(String flags, String names) {
    assertThat(CommandLines.spec("suite " + flags).cases().get(0).names())
        .containsExactly(names.split("; "));
  }

  @Test
  void aVariableThatIsGivenOnceIsEveryContenders() {
    assertThat(
            CommandLines.spec("suite go --env A=1 --env B=x --env A=2").cases().get(0).contenders())
        .extracting(each -> each.options().byName(TrialOptions.ENV))
        .containsExactly(Map.of("A", "1", "B", "x"), Map.of("A", "2", "B", "x"));
  }

  @Test
  void aContenderTakesFromTheSectionWhatItDoesNotSay() throws IOException {
    StudySpec study =
        file(
            """
            suite: {harness: go, targets: ./a, args: -short}
            contenders:
              usual:
              tagged: {args: [-tags, fast]}
              whole: go ./b
            """);
    assertThat(study.cases().get(0).contenders())
        .extracting(ContenderSpec::subject)
        .containsExactly("go ./a -- -short", "go ./a -- -tags fast", "go ./b");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          suite: {harness: go, python: p}                       | --python is for pytest
          suite: {harness: pytest, build-flags: -x}             | pytest would ignore it
          suite: {harness: go, fail-if-worse: 5%}               | nothing to compare
          suite: {harness: go, metric: hits}                    | must be NAME:UNIT:lower
          suite: {harness: go, order: blocks}                   | cannot run in --order blocks
          suite: {targets: ./...}                               | needs "harness"
          suite: go ./... --filter x                            | --filter is no target
          {suite: go, contenders: {a: go, b: pytest}}           | must share a harness
          {suite: go, contenders: {a: {env: [A=1, A=2]}}}       | --env A has several values
          suite: {harness: go, env: [A=1, A=2], setup: [a, b, c]} | --setup is given 3 times
          """)
  void aMistakeIsRefusedByThePlan(String yaml, String message) {
    assertThatThrownBy(() -> Planner.plan(file(yaml)))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(message);
  }
}
