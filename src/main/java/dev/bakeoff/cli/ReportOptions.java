package dev.bakeoff.cli;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.report.Display;
import dev.bakeoff.report.export.Export;
import dev.bakeoff.text.Words;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** The flags that shape the report and the exit code, but no measurement. */
final class ReportOptions {
  /** hyperfine's styles. */
  enum Style {
    AUTO,
    BASIC,
    FULL,
    NOCOLOR,
    COLOR,
    NONE
  }

  @Option(
      names = "--fail-if-worse",
      paramLabel = "PERCENT",
      description = "Exit 3 if a contender is surely this much worse than the baseline.")
  @Nullable String failIfWorse;

  @Option(
      names = "--fail-if-undecided",
      description = "Exit 4 if --fail-if-worse can neither pass nor trip.")
  boolean failIfUndecided;

  @Option(
      names = "--allow-not-interleaved",
      description = "Let --fail-if-worse judge samples that were not interleaved.")
  boolean allowNotInterleaved;

  @Option(
      names = "--time-unit",
      paramLabel = "UNIT",
      description = "microsecond, millisecond or second.")
  Display.@Nullable TimeUnitName timeUnit;

  @Option(names = "--sort", paramLabel = "ORDER", description = "auto, command or mean-time.")
  Display.@Nullable Sort sort;

  @Option(
      names = "--style",
      paramLabel = "STYLE",
      description = "auto, basic, full, nocolor, color or none.")
  Style style = Style.AUTO;

  static void addExports(CommandSpec spec) {
    Export.ALL.forEach(
        export ->
            spec.addOption(
                OptionSpec.builder(export.flag())
                    .type(String.class)
                    .paramLabel("FILE")
                    .description(export.description())
                    .build()));
  }

  /** What the journal keeps, so that {@code bakeoff report} looks the same. */
  Map<String, String> saved() {
    Map<String, String> saved = new LinkedHashMap<>();
    if (timeUnit != null) {
      saved.put("time_unit", Words.of(timeUnit));
    }
    if (sort != null) {
      saved.put("sort", Words.of(sort));
    }
    return saved;
  }

  Display display(Map<String, String> earlier, boolean onTerminal) {
    Map<String, String> chosen = new HashMap<>(earlier);
    chosen.putAll(saved());
    boolean wanted =
        onTerminal
            && requireNonNullElse(System.getenv("NO_COLOR"), "").isEmpty()
            && !"dumb".equals(System.getenv("TERM"));
    return new Display(
        chosen.containsKey("time_unit")
            ? Words.parse(Display.TimeUnitName.class, chosen.get("time_unit"))
            : null,
        Words.parse(Display.Sort.class, chosen.getOrDefault("sort", "auto")),
        style == Style.FULL || style == Style.COLOR || (style == Style.AUTO && wanted));
  }

  boolean showsProgress() {
    return Set.of(Style.AUTO, Style.FULL, Style.NOCOLOR).contains(style) && isTerminal(2);
  }

  /** The start script finds this out; Java cannot for one stream alone. */
  static boolean isTerminal(int fd) {
    return System.getProperty("bakeoff.terminals", "").contains(Integer.toString(fd));
  }
}
