package dev.bakeoff.runner;

import static dev.bakeoff.plan.Option.Role.REPORT;
import static dev.bakeoff.plan.Option.Trait.OUTPUT_FILE;
import static dev.bakeoff.plan.Option.Trait.WHOLE_STUDY;
import static dev.bakeoff.plan.ValueTypes.PATH;
import static dev.bakeoff.plan.ValueTypes.TEXT;
import static dev.bakeoff.plan.ValueTypes.choice;
import static java.util.stream.Collectors.joining;

import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Run;
import dev.bakeoff.plan.ExplainOptions;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.Place;
import dev.bakeoff.plan.Setting;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.report.Display;
import dev.bakeoff.report.export.Export;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Text;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The options that shape the report and the exit code, but no measurement. */
public final class ReportOptions {
  /** hyperfine's styles. */
  public enum Style {
    AUTO,
    BASIC,
    FULL,
    NOCOLOR,
    COLOR,
    NONE
  }

  public static final OptionTable TABLE = new OptionTable();

  public static final Option<String> FAIL_IF_WORSE =
      add(
          Option.of(
                  "fail-if-worse",
                  text -> GateLimits.read(text).text(),
                  "[METRIC=]PERCENT",
                  "Exit 3 if a contender is this much worse than the baseline, as in 5% or"
                      + " peak_rss=10%. METRIC@REQUEST limits one request of a load. Repeat it for"
                      + " more limits.")
              .with(Option.Trait.REPEATS));
  public static final Option<Boolean> FAIL_IF_UNDECIDED =
      add(
          Option.onOff(
              "fail-if-undecided", "Exit 4 if --fail-if-worse can neither pass nor trip."));
  public static final Option<Boolean> ALLOW_NOT_INTERLEAVED =
      add(
          Option.onOff(
              "allow-not-interleaved",
              "Let --fail-if-worse judge samples that were not interleaved."));
  private static final Option<CaveatCode> ACCEPT =
      add(
          Option.of(
                  "accept",
                  ReportOptions::acceptable,
                  "CODE",
                  "Rank and gate a contender that is invalid or has a caveat, by the code that the"
                      + " report gives.")
              .with(Option.Trait.REPEATS, Option.Trait.COMMA_SEPARATED));
  public static final Option<Display.TimeUnitName> TIME_UNIT =
      add(
          Option.of(
              "time-unit",
              choice(Display.TimeUnitName.class),
              "UNIT",
              "Show times in this unit: microsecond, millisecond or second."),
          "-u");
  public static final Option<Display.Sort> SORT =
      add(
          Option.of(
              "sort",
              choice(Display.Sort.class),
              "ORDER",
              "The order of a table's rows: auto (default), command (as given) or mean-time (the"
                  + " best first)."));
  public static final Option<Style> STYLE =
      add(
          Option.of(
                  "style",
                  choice(Style.class),
                  "STYLE",
                  "What the terminal shows: full (colour and a bar), color, nocolor (the bar"
                      + " alone), basic (neither), none (no report, and no progress in a log) or"
                      + " auto.")
              .orElse(Style.AUTO));

  public static final Option<String> TITLE =
      add(Option.of("title", TEXT, "TEXT", "A name for the run.").with(Option.Trait.FLAG_ONLY));

  /** It chooses what is measured too, so a resumed run must repeat it. */
  public static final Option<Pattern> FILTER =
      TABLE.add(
          Option.of(
                  "filter",
                  CaseFilter::compile,
                  "REGEX",
                  "Keep only the cases, such as a suite's benchmarks, whose label has a match.")
              .with(WHOLE_STUDY));

  static final Option<Boolean> DETAILS =
      add(Option.onOff("details", "With many cases, show each one's table after the overview."));
  static final Option<Boolean> ALL_METRICS =
      add(Option.onOff("all-metrics", "Show every metric, and not only the main ones."));
  private static final Option<String> TRADEOFF = TABLE.add(StudyOptions.TRADEOFF);

  /** For each of {@link Export#ALL}, in that order, the option that names its file. */
  public static final List<Option<Path>> EXPORTS =
      Export.ALL.stream()
          .map(
              export ->
                  add(
                      Option.of(
                              export.flag().substring("--".length()),
                              PATH,
                              "FILE",
                              export.description())
                          .with(OUTPUT_FILE)))
          .toList();

  public static final Option<Path> STACKS = TABLE.add(ExplainOptions.STACKS);

  /** The journal keeps these and the filter, so that {@code bakeoff report} looks the same. */
  private static final List<Option<?>> SAVED =
      List.of(TIME_UNIT, SORT, DETAILS, ALL_METRICS, TRADEOFF);

  private ReportOptions() {}

  private static <T> Option<T> add(Option<T> option, String... names) {
    return TABLE.add(option.with(WHOLE_STUDY).as(REPORT), names);
  }

  /** The journal's {@code display}. */
  static Map<String, String> saved(Options options, Masker masker) {
    Map<String, String> saved = new LinkedHashMap<>();
    options
        .where(SAVED::contains)
        .settings()
        .forEach(
            (option, setting) ->
                saved.put(keyOf(option), String.join(",", setting.canonicalTexts())));
    filter(options, masker).ifPresent(pattern -> saved.put(keyOf(FILTER), pattern));
    return saved;
  }

  private static String keyOf(Option<?> option) {
    return option.name().replace('-', '_');
  }

  /** It is only shown, and once it is masked it may no longer be a pattern. */
  private static Optional<String> filter(Options options, Masker masker) {
    return options.find(FILTER).map(filter -> masker.mask(filter.pattern()));
  }

  private static CaveatCode acceptable(String word) {
    List<CaveatCode> codes =
        Stream.of(CaveatCode.values())
            .filter(code -> code.effect() != CaveatCode.Effect.DOUBT)
            .toList();
    return Stream.of(CaveatCode.values())
        .filter(code -> code.word().equals(word.replace('-', '_')))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInput(
                    "'"
                        + word
                        + "' is not one of "
                        + codes.stream().map(CaveatCode::word).collect(joining(", "))));
  }

  /** A saved run under the title that these options give it, if they give one. */
  public static Run titled(Run run, Options options, Masker masker) {
    return options
        .find(TITLE)
        .map(title -> run.study().titled(masker.mask(Text.withoutEscapes(title))))
        .map(run::with)
        .orElse(run);
  }

  /** The codes that {@code --accept} lists. */
  public static List<String> accepted(Options options) {
    return options.all(ACCEPT).stream().map(CaveatCode::word).toList();
  }

  /** How to show a run: as these options say, or else as its journal has it. */
  public static Display display(
      Options options, Provenance run, boolean colour, Display.Command command, Masker masker) {
    Options chosen = options;
    for (Option<?> option : SAVED) {
      String saved = run.display().get(keyOf(option));
      if (saved != null && options.count(option) == 0) {
        chosen = chosen.with(Setting.read(option, List.of(saved), Place.COMMAND_LINE));
      }
    }
    return new Display(
        chosen.orNull(TIME_UNIT),
        chosen.find(SORT).orElse(Display.Sort.AUTO),
        colour,
        chosen.get(ALL_METRICS),
        chosen.get(DETAILS),
        StudyOptions.tradeoff(chosen),
        filter(options, masker).orElse(run.display().get(keyOf(FILTER))),
        command);
  }
}
