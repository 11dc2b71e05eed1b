package dev.bakeoff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.model.Gate;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Sources;
import dev.bakeoff.model.Spec;
import dev.bakeoff.process.Shell;
import dev.bakeoff.report.Display;
import dev.bakeoff.secret.Masker;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShownCommandTest {
  private static final Run RELEASED =
      JournalReader.read(Path.of("src/test/resources/journals/0.1.0/commands.jsonl"));

  private static Run typed(String line, Spec spec) {
    Map<String, String> none = Map.of();
    return new Run(
        RELEASED.study(),
        new Provenance(
            "id",
            Instant.EPOCH,
            1,
            Shell.split(line),
            spec,
            none,
            none,
            none,
            none,
            none,
            null,
            Sources.NONE),
        RELEASED.cases());
  }

  private static Run typed(String line) {
    Spec.Wording wording = Spec.NONE.wording();
    return typed(line, new Spec("commands", "", Map.of(), Map.of(), Map.of(), List.of(), wording));
  }

  private static Display.Command command(Run run, String report) {
    return ShownCommand.toRepeat(run, CommandLines.parse(report).phrases(), new Masker());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --out=j --style none a --summary s --export-html d/r.html | report | a --summary s
          -n --out --prepare --style a b         | report | -n --out --prepare --style a b
          --out j --resume a                     | report | a
          --margin 1 -- a | report --margin=9 --against last --summary s | --margin=9 -- a
          --flag-of-another-release a --out j    | report | --flag-of-another-release a --out j
          """)
  void flagsGoByTheirOptionsAndNotByTheirLooks(String line, String report, String shown) {
    assertThat(command(typed(line), report).words()).isEqualTo(Shell.split(shown));
  }

  @ParameterizedTest
  @CsvSource({
    "-iNu second a, -i -N a",
    "-Nusecond a, -N a",
    "-N -usecond a -i, -N a -i",
    "-i=1 -u=second a, -i=1 a",
    "--same-output -u second --show-output=false a, --same-output --show-output=false a"
  })
  void aFlagIsReplacedEvenInABundle(String line, String rest) {
    assertThat(command(typed(line), "report -u millisecond").words())
        .isEqualTo(Shell.split(rest + " -u millisecond"));
  }

  @Test
  void theCommandHasTheGateThatTheRunHasNow() {
    Run run = typed("--fail-if-worse 5 --fail-if-undecided a b");
    assertThat(command(run, "report").words()).containsExactly("a", "b");
    Run gated = run.with(Gate.onPrimary(0.09, false, false));
    assertThat(command(gated, "report").words()).containsExactly("a", "b", "--fail-if-worse", "9%");
    assertThat(command(gated, "report --fail-if-worse 2").words())
        .containsExactly("a", "b", "--fail-if-worse", "2");
  }

  @Test
  void aReleasedRunKeepsTheGateThatWasTyped() {
    assertThat(command(typed("--fail-if-worse 5 a b", Spec.NONE), "report").words())
        .containsExactly("--fail-if-worse", "5", "a", "b");
  }

  @Test
  void theStudyFileIsFoundWhateverItAndTheFlagsAreCalled() {
    Display.Command command = command(typed("study --input big.yaml --out j bench"), "report");
    assertThat(command.words().get(command.fileAt())).isEqualTo("bench");
  }
}
