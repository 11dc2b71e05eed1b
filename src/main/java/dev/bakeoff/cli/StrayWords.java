package dev.bakeoff.cli;

import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.TrialOptions;
import dev.bakeoff.process.Captured;
import dev.bakeoff.process.Shell;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Spelling;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Guards a command line that names no subcommand, all of whose arguments are measured as commands.
 * An argument of one word must be something that can run. If it is not, the words are a mistyped
 * subcommand and its files, or a command without its quotes.
 */
record StrayWords(List<String> subcommands) {
  /** Whether the flags may supply a program that is not to be found yet. */
  static boolean maySupplyPrograms(Arguments arguments) {
    return arguments.commandLine().get(0).equals(BisectCommand.NAME)
        || Stream.of(
                TrialOptions.SETUP,
                TrialOptions.RELINK,
                TrialOptions.PREPARE,
                TrialOptions.SHELL,
                TrialOptions.ENV,
                StudyOptions.GIT_REV)
            .anyMatch(arguments.options()::has);
  }

  void refuse(List<String> arguments, boolean supplied) {
    for (String word : arguments) {
      if (word.matches("[\\p{L}\\w.,:/@+-]+|\\w+://\\S+")
          && Shell.find(word, Path.of(""), Map.of()).isEmpty()
          && !mayRunLater(word, supplied)
          && !isBuiltin(word)) {
        throw new BadInput(message(word, arguments));
      }
    }
  }

  /**
   * A path that is not there yet is left to its trial. So is what the flags may supply, unless it
   * looks like data or is nearly a subcommand's name. An address never runs.
   */
  private boolean mayRunLater(String word, boolean supplied) {
    File file = new File(word);
    if (word.contains("/")) {
      return !word.contains("://") && (!file.exists() || (supplied && takerOf(word).isEmpty()));
    }
    boolean isData = file.isFile() && !file.canExecute();
    return supplied && !isData && Spelling.closest(word, subcommands).isEmpty();
  }

  private static boolean isBuiltin(String word) {
    try {
      return Captured.run(new ProcessBuilder(Shell.through(Shell.DEFAULT, "compgen -b")), "")
          .output()
          .lines()
          .anyMatch(word::equals);
    } catch (IOException e) {
      throw BadInput.cannot("run bash", e);
    }
  }

  private String message(String word, List<String> arguments) {
    String fault;
    if (!word.equals(arguments.get(0))) {
      fault =
          "cannot be run, but each argument is measured as a command. One with arguments of its own"
              + " needs quotes, as in 'gzip -9 file'."
              + suggest(takerOf(word));
    } else if (subcommands.contains(word)) {
      fault = "is a subcommand only before the flags.";
    } else {
      fault =
          "is no subcommand, and cannot be run as a command."
              + suggest(
                  Spelling.closest(word, subcommands)
                      .or(
                          () ->
                              arguments.stream()
                                  .flatMap(each -> takerOf(each).stream())
                                  .findFirst()));
    }
    return "\""
        + word
        + "\" "
        + fault
        + " To measure commands as they are, begin with \"bakeoff run\".";
  }

  private static String suggest(Optional<String> subcommand) {
    return subcommand.map(name -> " Did you mean \"bakeoff " + name + "\"?").orElse("");
  }

  /** The subcommand that takes such an argument. */
  private static Optional<String> takerOf(String word) {
    if (word.matches("\\w+://.+")) {
      return Optional.of("load");
    }
    if (word.matches("\\S+\\.ya?ml")) {
      return Optional.of("study");
    }
    if (word.matches("\\S+\\.(jsonl?|txt|csv)")) {
      return Optional.of("report");
    }
    return word.matches("\\S*\\w\\.\\.\\.?\\w\\S*") ? Optional.of("bisect") : Optional.empty();
  }
}
