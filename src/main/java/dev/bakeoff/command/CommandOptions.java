package dev.bakeoff.command;

import dev.bakeoff.plan.OptionalValue;
import dev.bakeoff.process.Shell;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Quantities;
import dev.bakeoff.trial.SameOutput;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of {@code bakeoff run}: hyperfine's, and Bakeoff's own. */
public final class CommandOptions {
  static final String ANY_CODE = "all-non-zero";

  /** How trials are ordered. */
  enum Order {
    ROUNDS,
    BLOCKS
  }

  @Option(
      names = {"-w", "--warmup"},
      paramLabel = "N",
      description = "Untimed runs before the timed ones.")
  int warmups;

  @Option(
      names = {"-s", "--setup"},
      paramLabel = "CMD",
      description = "Run before a command's trials.")
  List<String> setup = new ArrayList<>();

  @Option(
      names = {"-c", "--cleanup"},
      paramLabel = "CMD",
      description = "Run after a command's trials.")
  List<String> cleanup = new ArrayList<>();

  @Option(
      names = {"-p", "--prepare"},
      paramLabel = "CMD",
      description = "Run before every run; once, or once per command.")
  List<String> prepare = new ArrayList<>();

  @Option(
      names = {"-C", "--conclude"},
      paramLabel = "CMD",
      description = "Run after every run; once, or once per command.")
  List<String> conclude = new ArrayList<>();

  @Option(
      names = "--check",
      paramLabel = "CMD",
      description = "Run after each trial; if it fails, the answer was wrong.")
  List<String> check = new ArrayList<>();

  @Option(
      names = "--reference",
      paramLabel = "CMD",
      description = "One more command, which is the baseline.")
  @Nullable String reference;

  @Option(names = "--reference-name", paramLabel = "NAME", description = "The name of --reference.")
  @Nullable String referenceName;

  @Option(
      names = {"-S", "--shell"},
      paramLabel = "SHELL",
      description = "A shell's command line, default or none.")
  @Nullable String shell;

  @Option(names = "-N", description = "The same as --shell none.")
  boolean noShell;

  @Option(names = "-i", description = "The same as --ignore-failure.")
  boolean ignoreAnyFailure;

  @Option(
      names = "--ignore-failure",
      arity = "0..1",
      fallbackValue = ANY_CODE,
      preprocessor = OptionalValue.class,
      paramLabel = "CODES",
      description = "Accept any exit code, or those listed (=1,2).")
  @Nullable String ignoredCodes;

  @Option(names = "--timeout", paramLabel = "TIME", description = "A run that takes longer fails.")
  @Nullable Duration timeout;

  @Option(
      names = "--env",
      paramLabel = "NAME=VALUE",
      description = "Set a variable for commands and hooks.")
  List<String> environment = new ArrayList<>();

  @Option(
      names = "--input",
      paramLabel = "WHERE",
      description = "Standard input: null (default) or a file.")
  @Nullable String input;

  @Option(
      names = "--output",
      paramLabel = "WHERE",
      description = "Standard output: null (default), pipe, inherit or a file.")
  List<String> output = new ArrayList<>();

  @Option(names = "--show-output", description = "Show what commands and hooks print.")
  boolean showOutput;

  @Option(
      names = "--same-output",
      arity = "0..1",
      fallbackValue = "exact",
      preprocessor = OptionalValue.class,
      paramLabel = "HOW",
      description =
          "Output must equal the baseline's: exact (default), sorted (lines in any order) or json"
              + " (equal JSON values).")
  SameOutput.@Nullable Mode sameOutput;

  @Option(
      names = "--extract",
      paramLabel = "REGEX",
      description = "Make a metric of each named group in the output.")
  List<String> extracts = new ArrayList<>();

  @Option(
      names = "--metric",
      paramLabel = "NAME:UNIT:WAY",
      description = "Describe your own metric; WAY is lower or higher.")
  List<String> metrics = new ArrayList<>();

  @Option(
      names = "--tree-memory",
      description = "Also sample tree_pss, over the whole process tree.")
  boolean treeMemory;

  @Option(
      names = "--keep-processes",
      description = "Let what a run leaves running, such as a daemon, live until the case ends.")
  boolean keepProcesses;

  @Option(
      names = "--order",
      paramLabel = "ORDER",
      description = "rounds (default), or blocks as hyperfine does.")
  Order order = Order.ROUNDS;

  void validate() {
    Quantities.requireAtLeast("--warmup", warmups, 0);
    Quantities.requirePositive("--timeout", timeout);
    if (noShell && shell != null) {
      throw new BadInput("-N cannot be combined with --shell");
    }
    if (showOutput && !output.isEmpty()) {
      throw new BadInput("--show-output cannot be combined with --output");
    }
    if (referenceName != null && reference == null) {
      throw new BadInput("--reference-name needs --reference");
    }
  }

  /** The shell that was asked for: empty for none, and null to let the commands decide. */
  @Nullable List<String> forcedShell() {
    if (noShell || "none".equals(shell)) {
      return List.of();
    }
    if (shell == null) {
      return null;
    }
    return shell.equals("default") ? Shell.DEFAULT : Shell.split(shell);
  }

  IntPredicate acceptedCodes() {
    if (ignoredCodes == null || ignoredCodes.equals(ANY_CODE)) {
      boolean any = ignoreAnyFailure || ignoredCodes != null;
      return code -> any || code == 0;
    }
    if (!ignoredCodes.matches("\\s*\\d{1,3}\\s*(,\\s*\\d{1,3}\\s*)*")) {
      throw new BadInput(
          "--ignore-failure: '" + ignoredCodes + "' is not a list of exit codes such as 1,2");
    }
    List<Integer> codes =
        Arrays.stream(ignoredCodes.split(",")).map(code -> Integer.valueOf(code.strip())).toList();
    return code -> code == 0 || codes.contains(code);
  }
}
