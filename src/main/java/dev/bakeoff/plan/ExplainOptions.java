package dev.bakeoff.plan;

import java.nio.file.Path;
import java.time.Duration;

/** The options of {@code --explain}. They change no verdict, so a resumed run may add them. */
public final class ExplainOptions {
  public static final OptionTable TABLE = new OptionTable();

  public static final Option<Boolean> EXPLAIN =
      add(
          Option.onOff(
              "explain",
              "After the verdict, profile the contenders and name the functions whose time"
                  + " changed."));
  public static final Option<Boolean> IF_TRIPPED =
      add(
          Option.onOff(
              "explain-if-tripped",
              "Like --explain, but only for the cases that trip --fail-if-worse."));
  public static final Option<Integer> CASES =
      add(
          Option.of(
                  "explain-cases",
                  ValueTypes.count(1),
                  "N",
                  "Explain the N cases that differ most.")
              .orElse(3));
  public static final Option<Duration> TIME =
      add(
          Option.of(
              "explain-time",
              ValueTypes.POSITIVE_TIME,
              "TIME",
              "The most time for explaining a case (default 30s, or 90s in a suite, and more where"
                  + " eight rounds need it)."));

  /** {@code bakeoff report} takes it too, so it is in the table of the report's options. */
  public static final Option<Path> STACKS =
      Option.of(
              "export-stacks",
              ValueTypes.PATH,
              "DIR",
              "Write the stacks that --explain samples, collapsed, for other viewers.")
          .with(Option.Trait.OUTPUT_FILE, Option.Trait.WHOLE_STUDY)
          .as(Option.Role.REPORT);

  private ExplainOptions() {}

  private static <T> Option<T> add(Option<T> option) {
    return TABLE.add(option.with(Option.Trait.WHOLE_STUDY).as(Option.Role.REPORT));
  }

  /** Whether every run is to be explained. Saying how asks for it, unless it is switched off. */
  public static boolean always(Options study) {
    return study.settings().containsKey(EXPLAIN)
        ? study.get(EXPLAIN)
        : !study.get(IF_TRIPPED) && (study.has(CASES) || study.has(TIME) || study.has(STACKS));
  }
}
