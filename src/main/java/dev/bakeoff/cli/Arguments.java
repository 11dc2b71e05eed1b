package dev.bakeoff.cli;

import dev.bakeoff.journal.SavedRuns;
import dev.bakeoff.journal.Settings;
import dev.bakeoff.journal.StateFolder;
import dev.bakeoff.plan.Options;
import dev.bakeoff.runner.Invocation;
import dev.bakeoff.text.BadInput;
import java.nio.file.Path;
import java.util.List;

/**
 * A parsed command line.
 *
 * @param commandLine every word, as it was typed
 * @param positionals the words that belong to no flag
 * @param settings the text of each flag that shapes a measurement
 */
record Arguments(
    List<String> commandLine, List<String> positionals, Options options, Settings settings) {
  Invocation invocation() {
    return new Invocation(commandLine, settings);
  }

  /** The positionals, of which there must be at least one. */
  List<String> required(Subcommand subcommand) {
    if (positionals.isEmpty()) {
      throw new BadInput(
          "give a "
              + subcommand.usage().argument().replace("...", "")
              + ", as in: "
              + subcommand.usage().example());
    }
    return positionals;
  }

  /**
   * The positionals as files, with a run's id standing for its journal, or else the latest journal.
   */
  List<Path> journals() {
    return positionals.isEmpty()
        ? List.of(StateFolder.latest())
        : positionals.stream().map(Path::of).map(SavedRuns::locate).toList();
  }

  void requireAtMost(int count) {
    if (positionals.size() > count) {
      throw new BadInput("unexpected argument '" + positionals.get(count) + "'");
    }
  }
}
