package dev.bakeoff.kind.suite;

import static dev.bakeoff.plan.Option.Trait.ONCE_FOR_EACH;
import static dev.bakeoff.plan.ValueTypes.TEXT;

import dev.bakeoff.io.MetricFlag;
import dev.bakeoff.model.Order;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.TrialOptions;
import dev.bakeoff.process.Shell;
import dev.bakeoff.text.BadInput;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The options of {@code bakeoff suite}. */
final class SuiteOptions {
  static final OptionTable TABLE = new OptionTable();

  /** Each names the interpreter of one harness. */
  static final List<Option<String>> PROGRAMS =
      List.of(
          own(
              "python",
              "PATH",
              "The interpreter for pytest, or its environment (default the active one, .venv or"
                  + " python3)."),
          own("node", "PATH", "The node program for vitest (default node)."),
          own("java", "PATH", "A JDK, or its java program, for JMH (default Bakeoff's own)."));

  static final Option<String> BUILD_FLAGS =
      own("build-flags", "FLAGS", "Flags for the build of go or cargo.");
  static final Option<Duration> DURATION =
      TABLE.add(
          TrialOptions.duration(
              "How long each trial measures; by default, as briefly as agrees with a long run."),
          "-z");
  static final Option<Duration> TIMEOUT =
      TABLE.add(
          TrialOptions.timeout(
              "A benchmark whose trial takes longer fails (default a tenth of the time limit, and"
                  + " at least 10s)."));

  /** By the name of each option that only some harnesses read, those harnesses. */
  private static final Map<String, List<String>> READERS =
      Map.of(
          "python", List.of("pytest"),
          "node", List.of("vitest"),
          "java", List.of("jmh"),
          "build-flags", List.of("go", "criterion"));

  static {
    TABLE.add(TrialOptions.SETUP);
    TABLE.add(TrialOptions.RELINK);
    TABLE.add(TrialOptions.CLEANUP);
    TABLE.add(TrialOptions.ENV);
    TABLE.add(TrialOptions.METRIC);
    TABLE.add(TrialOptions.ORDER);
    TABLE.add(StudyOptions.GIT_REV);
    TABLE.add(StudyOptions.OVERLAY);
    TABLE.add(StudyOptions.NAME, "-n");
  }

  private SuiteOptions() {}

  /** Refuses an option that this harness would ignore, and a value that cannot be read. */
  static void check(Options options, String harness) {
    for (Option<?> option : options.settings().keySet()) {
      List<String> readers = READERS.getOrDefault(option.name(), List.of(harness));
      if (!readers.contains(harness)) {
        throw new BadInput(
            option.flag()
                + " is for "
                + String.join(" and ", readers)
                + ", and "
                + harness
                + " would ignore it");
      }
    }
    if (options.orNull(TrialOptions.ORDER) == Order.BLOCKS) {
      throw new BadInput(
          "a suite cannot run in --order blocks, since its contenders share each round's layout and"
              + " length of trial; use rounds or slices");
    }
    buildFlags(options);
    options.all(TrialOptions.METRIC).forEach(MetricFlag::parse);
  }

  /** None for an empty text, which stands for the plain build beside one with flags. */
  static List<String> buildFlags(Options options) {
    return options
        .find(BUILD_FLAGS)
        .filter(flags -> !flags.isBlank())
        .map(Shell::split)
        .orElse(List.of());
  }

  /** An option that a command line may give once for each contender. */
  private static Option<String> own(String name, String label, String help) {
    return TABLE.add(Option.of(name, TEXT, label, help).with(ONCE_FOR_EACH));
  }
}
