package dev.bakeoff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.study.YamlStudies;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every flag and study key of the first release is still accepted. */
class ReleasedOptionsTest {
  private static final Path RELEASED = Path.of("src/test/resources/released");
  private static final Map<String, String> SUBJECTS =
      Map.of("run", "command", "load", "url", "formats", "codec");

  @TempDir Path dir;

  private Options read(String yaml) throws IOException {
    StudySpec study =
        new YamlStudies().read(Files.writeString(dir.resolve("s.yaml"), yaml), Options.NONE);
    return study
        .options()
        .overriddenBy(study.cases().get(0).baseline().options(), new OptionTable());
  }

  private static List<String> names(Options options) {
    return options.settings().keySet().stream().map(Option::name).toList();
  }

  @Test
  void everyFlagIsAccepted() throws IOException {
    List<String> lines = Files.readAllLines(RELEASED.resolve("flags-0.1.0.txt"));
    assertThat(lines)
        .hasSizeGreaterThan(200)
        .allSatisfy(
            line -> {
              Arguments parsed = CommandLines.parse(line);
              assertThat(parsed.options().settings()).as(line).isNotEmpty();
              assertThat(parsed.positionals()).as(line).isEmpty();
            });
  }

  @Test
  void aStudyTakesEveryFlagOfItsKind() throws IOException {
    for (String line : Files.readAllLines(RELEASED.resolve("study-keys-0.1.0.txt"))) {
      String[] parts = line.split(" ", 3);
      if (!parts[0].equals("top")) {
        Path file = Files.writeString(dir.resolve("s.yaml"), study(parts[0], "", ""));
        String flag =
            "--"
                + parts[1]
                + (parts[2].equals("true")
                        && !parts[1].matches("setup|cleanup|prepare|conclude|check")
                    ? ""
                    : "='" + parts[2] + "'");
        assertThat(names(CommandLines.parse("study " + flag + " " + file).options()))
            .as(line)
            .containsExactly(parts[1]);
      }
    }
  }

  private static String study(String kind, String inSection, String inContender) {
    return kind
        + ": {"
        + (kind.equals("formats") ? "files: a.json, " : "")
        + inSection
        + "}\ncontenders: {a: {"
        + SUBJECTS.get(kind)
        + ": x, "
        + inContender
        + "}}\n";
  }

  @Test
  void everyKeyIsAcceptedWhereItWas() throws IOException {
    List<String> lines = Files.readAllLines(RELEASED.resolve("study-keys-0.1.0.txt"));
    assertThat(lines).hasSizeGreaterThan(100);
    for (String line : lines) {
      String[] parts = line.split(" ", 3);
      String pair = parts[1] + ": '" + parts[2] + "'";
      if (parts[0].equals("top")) {
        assertThat(names(read(study("run", "", "") + pair))).as(line).contains(parts[1]);
        continue;
      }
      assertThat(names(read(study(parts[0], pair, "")))).as(line).contains(parts[1]);
      if (!lines.contains("top " + parts[1] + " " + parts[2])) {
        assertThat(names(read(study(parts[0], "", pair)))).as(line).contains(parts[1]);
      }
    }
  }
}
