package dev.bakeoff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.engine.StoppingRule;
import dev.bakeoff.plan.ContenderKind;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.process.Shell;
import dev.bakeoff.runner.Kinds;
import dev.bakeoff.study.YamlStudies;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class HelpTest {
  private static final Pattern ROW = Pattern.compile("(?m)^  (?:-\\w, |    )--([\\w-]+)");

  private static String help(String line) {
    return new Subcommands(new YamlStudies()).help(Shell.split(line + " --help"));
  }

  private static List<String> flagsIn(String help) {
    return ROW.matcher(help).results().map(row -> row.group(1)).toList();
  }

  private static List<String> names(OptionTable table) {
    return table.withFlags().stream().map(Option::name).toList();
  }

  static Stream<String> subcommands() {
    String overview = new Subcommands(new YamlStudies()).overview();
    return Pattern.compile("(?m)^  (\\w+)  ").matcher(overview).results().map(row -> row.group(1));
  }

  @ParameterizedTest
  @MethodSource("subcommands")
  void aFewFlagsComeFirstAndEveryOtherIsUnderATask(String subcommand) {
    String help = help(subcommand);
    assertThat(help).doesNotContain("Other flags");
    assertThat(help.lines()).allMatch(line -> line.length() <= 80);
    if (flagsIn(help).size() > 8) {
      assertThat(flagsIn(help.split("Common flags:")[1].split("\n\n")[0]))
          .hasSizeBetween(5, 8)
          .isEqualTo(Help.GROUPS.get(subcommand));
    }
  }

  @Test
  void eachFlagOfAKindIsShownOnceInItsHelpAndInThatOfItsStudies(@TempDir Path dir)
      throws IOException {
    for (ContenderKind kind : Kinds.ALL) {
      assertThat(flagsIn(help(kind.name())))
          .containsExactlyInAnyOrderElementsOf(
              names(OptionTable.of(kind.options(), Kinds.sharedOptions())));
      Path file = Files.writeString(dir.resolve("s.yaml"), kind.name() + ": x");
      assertThat(flagsIn(help("study " + file)))
          .containsExactlyInAnyOrderElementsOf(names(StudyCommand.optionsFor(kind)));
      assertThat(help("study " + file)).doesNotContain("Other flags");
    }
  }

  @Test
  void theGroupsNameOnlyFlagsThatExist() {
    assertThat(subcommands().flatMap(each -> flagsIn(help(each)).stream()))
        .containsAll(Help.GROUPS.values().stream().flatMap(List::stream).toList());
  }

  private static StoppingRule rule(String line) {
    StudySpec spec = CommandLines.spec(line);
    return spec.kind().stoppingRule(spec.cases().get(0).baseline(), spec.options());
  }

  @Test
  void theDefaultsThatDifferByKindAreThoseInForce() {
    StoppingRule commands = rule("run a");
    StoppingRule suite = rule("suite go ./...");
    List<StoppingRule> snippets =
        List.of(rule("functions --lang python a"), rule("functions --lang java a"));
    List<StoppingRule> others =
        Stream.of(
                "functions --jmh pom.xml",
                "formats pom.xml",
                "formats pom.xml --quick",
                "formats pom.xml --order rounds",
                "load http://localhost/")
            .map(HelpTest::rule)
            .toList();
    List<StoppingRule> all = Stream.concat(snippets.stream(), others.stream()).toList();
    LongSummaryStatistics budgets =
        all.stream().mapToLong(each -> (long) each.budget()).summaryStatistics();
    assertThat(all).allMatch(each -> each.minRounds() <= commands.minRounds());
    assertThat(snippets).allMatch(each -> each.margin() == commands.margin());
    assertThat(others).allMatch(each -> each.margin() == suite.margin());
    assertThat(suite.budget()).isInfinite();
    double limit = StudyOptions.timeLimit(CommandLines.spec("suite go ./...").options());
    assertThat(help("run").replaceAll("\\s+", " "))
        .contains(
            "default %d for commands, and %<d or fewer".formatted(commands.minRounds()),
            "default %.0fs for commands, %ds to %ds for other kinds"
                .formatted(commands.budget(), budgets.getMin(), budgets.getMax()),
            "default %.0f%% for commands and snippets of code, else %.0f%%"
                .formatted(100 * commands.margin(), 100 * suite.margin()),
            "%.0f minutes in a suite".formatted(limit / 60));
  }

  @Test
  void aBisectionShowsTheFlagsThatItUsesOfWhatItMeasures() {
    assertThat(help("bisect a..b suite"))
        .startsWith("Usage: bakeoff bisect")
        .isEqualTo(help("bisect suite"));
    assertThat(flagsIn(help("bisect suite")))
        .contains("build-flags", "explain")
        .doesNotContain("warmup", "git-rev", "fail-if-worse", "shard");
  }
}
