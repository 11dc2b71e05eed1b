package dev.bakeoff.kind.suite;

import static dev.bakeoff.plan.Option.Trait.ONCE_FOR_EACH;
import static dev.bakeoff.plan.ValueTypes.POSITIVE_TIME;
import static dev.bakeoff.plan.ValueTypes.TEXT;

import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.TrialOptions;
import java.time.Duration;
import java.util.List;

/** The options of {@code bakeoff suite}. */
final class SuiteOptions {
  static final OptionTable TABLE = new OptionTable();

  /** Each names the interpreter of one harness. */
  static final List<Option<String>> PROGRAMS =
      List.of(
          own("python", "PATH", "The interpreter for pytest (default python3)."),
          own("node", "PATH", "The node program for vitest (default node)."),
          own("java", "PATH", "A JDK, or its java program, for JMH (default Bakeoff's own)."));

  static final Option<String> BUILD_FLAGS =
      own("build-flags", "FLAGS", "Flags for the build of go or cargo.");
  static final Option<Duration> DURATION =
      TABLE.add(
          Option.of(
              "duration",
              POSITIVE_TIME,
              "TIME",
              "How long each trial measures; by default, as briefly as agrees with a long run."),
          "-z");
  static final Option<Duration> TIMEOUT =
      TABLE.add(
          Option.of(
              "timeout",
              POSITIVE_TIME,
              "TIME",
              "A benchmark whose trial takes longer fails (default a tenth of the time limit, and"
                  + " at least 10s)."));

  static {
    TABLE.add(TrialOptions.SETUP);
    TABLE.add(TrialOptions.RELINK);
    TABLE.add(TrialOptions.CLEANUP);
    TABLE.add(TrialOptions.ENV);
    TABLE.add(TrialOptions.ORDER);
    TABLE.add(StudyOptions.GIT_REV);
    TABLE.add(StudyOptions.OVERLAY);
    TABLE.add(StudyOptions.NAME, "-n");
  }

  private SuiteOptions() {}

  /** An option that a command line may give once for each contender. */
  private static Option<String> own(String name, String label, String help) {
    return TABLE.add(Option.of(name, TEXT, label, help).with(ONCE_FOR_EACH));
  }
}
