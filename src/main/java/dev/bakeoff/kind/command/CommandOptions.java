package dev.bakeoff.kind.command;

import static dev.bakeoff.plan.Option.Trait.FLAG_ONLY;
import static dev.bakeoff.plan.Option.Trait.ONCE_FOR_EACH;
import static dev.bakeoff.plan.ValueTypes.TEXT;
import static dev.bakeoff.plan.ValueTypes.choice;
import static dev.bakeoff.plan.ValueTypes.count;

import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.TrialOptions;
import dev.bakeoff.plan.ValueTypes;
import dev.bakeoff.trial.SameOutput;
import java.time.Duration;

/** The options of {@code bakeoff run}: hyperfine's, and Bakeoff's own. */
final class CommandOptions {
  static final OptionTable TABLE = new OptionTable();

  static final Option<Integer> WARMUP =
      TABLE.add(
          Option.of("warmup", count(0), "N", "Untimed runs before the timed ones.").orElse(0),
          "-w");

  static {
    TABLE.add(TrialOptions.SETUP, "-s");
    TABLE.add(TrialOptions.RELINK);
    TABLE.add(TrialOptions.CLEANUP, "-c");
    TABLE.add(TrialOptions.PREPARE, "-p");
    TABLE.add(TrialOptions.CONCLUDE, "-C");
    TABLE.add(TrialOptions.CHECK);
    TABLE.add(TrialOptions.SHELL, "-S");
    TABLE.add(TrialOptions.ENV);
    TABLE.add(TrialOptions.SHOW_OUTPUT);
    TABLE.add(TrialOptions.EXTRACT);
    TABLE.add(TrialOptions.METRIC);
    TABLE.add(TrialOptions.ORDER);
  }

  static final Option<String> REFERENCE =
      TABLE.add(
          Option.of("reference", TEXT, "CMD", "One more command, which is the baseline.")
              .with(FLAG_ONLY));
  static final Option<String> REFERENCE_NAME =
      TABLE.add(
          Option.of("reference-name", TEXT, "NAME", "The name of --reference.").with(FLAG_ONLY));

  static {
    TABLE.add(TrialOptions.IGNORE_FAILURE);
  }

  static final Option<Duration> TIMEOUT =
      TABLE.add(TrialOptions.timeout("A run that takes longer fails."));
  static final Option<String> INPUT =
      TABLE.add(
          Option.of("input", TEXT, "WHERE", "Standard input: null or a file.").orElse("null"));
  static final Option<String> OUTPUT =
      TABLE.add(
          Option.of("output", TEXT, "WHERE", "Standard output: null, pipe, inherit or a file.")
              .orElse("null")
              .with(ONCE_FOR_EACH));
  static final Option<SameOutput.Mode> SAME_OUTPUT =
      TABLE.add(
          Option.of(
              "same-output",
              ValueTypes.optional("exact", choice(SameOutput.Mode.class)),
              "HOW",
              "Output must equal the baseline's: exact (default), sorted (lines in any order) or"
                  + " json (equal JSON values)."));
  static final Option<Boolean> TREE_MEMORY =
      TABLE.add(
          Option.onOff(
              "tree-memory",
              "Also measure the peak memory of all a command's processes together, as tree_pss."));
  static final Option<Boolean> KEEP_PROCESSES =
      TABLE.add(
          Option.onOff(
              "keep-processes",
              "Let what a run leaves running, such as a daemon, live until the case ends."));

  static {
    TABLE.addShorthand("-N", TrialOptions.SHELL, "none");
    TABLE.addShorthand("-i", TrialOptions.IGNORE_FAILURE, TrialOptions.ANY_CODE);
    TABLE.exclude(TrialOptions.SHOW_OUTPUT, OUTPUT);
    TABLE.add(StudyOptions.GIT_REV);
    TABLE.add(StudyOptions.OVERLAY);
    // These are hyperfine's short names for options that every study has.
    TABLE.add(StudyOptions.MIN_RUNS, "-m");
    TABLE.add(StudyOptions.MAX_RUNS, "-M");
    TABLE.add(StudyOptions.NAME, "-n");
    TABLE.add(StudyOptions.PARAMETER_STEP, "-D");
  }

  private CommandOptions() {}
}
