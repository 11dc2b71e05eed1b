package dev.bakeoff.runner;

import static dev.bakeoff.plan.Option.Trait.NOT_MEASURED;
import static dev.bakeoff.plan.Option.Trait.OUTPUT_FILE;
import static dev.bakeoff.plan.Option.Trait.WHOLE_STUDY;
import static dev.bakeoff.plan.ValueTypes.PATH;
import static dev.bakeoff.plan.ValueTypes.PERCENT;
import static dev.bakeoff.plan.ValueTypes.choice;

import dev.bakeoff.model.Provenance;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.Options;
import dev.bakeoff.report.Display;
import dev.bakeoff.report.export.Export;
import dev.bakeoff.text.Words;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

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

  public static final Option<Double> FAIL_IF_WORSE =
      add(
          Option.of(
              "fail-if-worse",
              PERCENT,
              "PERCENT",
              "Exit 3 if a contender is surely this much worse than the baseline."));
  public static final Option<Boolean> FAIL_IF_UNDECIDED =
      add(
          Option.onOff(
              "fail-if-undecided", "Exit 4 if --fail-if-worse can neither pass nor trip."));
  public static final Option<Boolean> ALLOW_NOT_INTERLEAVED =
      add(
          Option.onOff(
              "allow-not-interleaved",
              "Let --fail-if-worse judge samples that were not interleaved."));
  public static final Option<Display.TimeUnitName> TIME_UNIT =
      add(
          Option.of(
              "time-unit",
              choice(Display.TimeUnitName.class),
              "UNIT",
              "microsecond, millisecond or second."),
          "-u");
  public static final Option<Display.Sort> SORT =
      add(Option.of("sort", choice(Display.Sort.class), "ORDER", "auto, command or mean-time."));
  public static final Option<Style> STYLE =
      add(
          Option.of(
                  "style",
                  choice(Style.class),
                  "STYLE",
                  "auto, basic, full, nocolor, color or none.")
              .orElse(Style.AUTO));

  /** For each of {@link Export#ALL}, in that order, the option that names its file. */
  static final List<Option<Path>> EXPORTS =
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

  private static final String SAVED_TIME_UNIT = "time_unit";
  private static final String SAVED_SORT = "sort";

  private ReportOptions() {}

  private static <T> Option<T> add(Option<T> option, String... names) {
    return TABLE.add(option.with(WHOLE_STUDY, NOT_MEASURED), names);
  }

  /** What the journal keeps, so that {@code bakeoff report} looks the same. */
  static Map<String, String> saved(Options options) {
    Map<String, String> saved = new LinkedHashMap<>();
    options.find(TIME_UNIT).ifPresent(unit -> saved.put(SAVED_TIME_UNIT, Words.of(unit)));
    options.find(SORT).ifPresent(sort -> saved.put(SAVED_SORT, Words.of(sort)));
    return saved;
  }

  /** How to show a run: as these options say, or else as its journal has it. */
  public static Display display(Options options, Provenance run, boolean colour) {
    Map<String, String> chosen = new HashMap<>(run.display());
    chosen.putAll(saved(options));
    String unit = chosen.get(SAVED_TIME_UNIT);
    return new Display(
        unit == null ? null : TIME_UNIT.type().read(unit),
        SORT.type().read(chosen.getOrDefault(SAVED_SORT, "auto")),
        colour);
  }
}
