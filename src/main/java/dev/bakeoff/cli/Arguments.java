package dev.bakeoff.cli;

import dev.bakeoff.journal.SavedRuns;
import dev.bakeoff.journal.StateFolder;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.Options;
import dev.bakeoff.runner.Invocation;
import dev.bakeoff.text.BadInput;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A parsed command line.
 *
 * @param commandLine every word, as it was typed
 * @param positionals the words that belong to no flag
 * @param phrases the words after the subcommand, grouped by what they belong to
 */
record Arguments(
    List<String> commandLine, List<String> positionals, Options options, List<Phrase> phrases) {
  /**
   * A flag with its values, or a run of positionals.
   *
   * @param option null for positionals
   */
  record Phrase(@Nullable Option<?> option, List<String> words) {}

  Arguments with(Options others) {
    return new Arguments(commandLine, positionals, others, phrases);
  }

  Invocation invocation() {
    return new Invocation(commandLine, positionals, options);
  }

  /** The same with a "--" among the positionals, if it was typed after the first of them. */
  Arguments keepingDashes() {
    List<String> last = phrases.isEmpty() ? List.of() : phrases.get(phrases.size() - 1).words();
    int place = positionals.size() - (last.size() - 1);
    if (last.indexOf("--") != 0 || place <= 0) {
      return this;
    }
    List<String> kept = new ArrayList<>(positionals);
    kept.add(place, "--");
    return new Arguments(commandLine, kept, options, phrases);
  }

  /** The positionals, of which there must be at least one. */
  List<String> required(Subcommand subcommand) {
    if (positionals.isEmpty()) {
      throw missing(subcommand);
    }
    return positionals;
  }

  static BadInput missing(Subcommand subcommand) {
    return new BadInput(
        "give a "
            + subcommand.usage().argument().replace("...", "")
            + ", as in: "
            + subcommand.usage().example());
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
