package dev.bakeoff.harness;

import dev.bakeoff.process.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Gives one package's program its layouts. Go does the first link, and its command is repeated for
 * the others. Go itself would add to its cache each time, and take in what was edited meanwhile.
 */
final class GoLinker {
  private static final String FLAG = "-randlayout=";
  private static final String WORK = "WORK=";

  private final GoPackage pkg;
  private final List<String> buildFlags;
  private List<String> command = List.of();
  private int current;

  GoLinker(GoPackage pkg, List<String> buildFlags) {
    this.pkg = pkg;
    this.buildFlags = Stream.concat(buildFlags.stream(), Stream.of("-x", "-work")).toList();
  }

  /** Returns the reason if it fails. */
  Optional<String> layOut(int layout) {
    if (layout == current || !pkg.tool().canLayOut()) {
      return Optional.empty();
    }
    // The command stops working if Go's cache is emptied, and Go then builds the package again.
    if (command.isEmpty() || !pkg.tool().launch(commandFor(layout)).succeeded()) {
      Ran ran = pkg.tool().compile(pkg.importPath(), pkg.program(), FLAG + layout, buildFlags);
      if (!ran.succeeded()) {
        return Optional.of(ran.failure("linking " + pkg.importPath() + " anew"));
      }
      command = commandIn(ran.errors());
    }
    current = layout;
    return Optional.empty();
  }

  /** The linker's command among those that {@code go -x} printed; empty if there is none. */
  static List<String> commandIn(String trace) {
    Optional<String> work = trace.lines().filter(line -> line.startsWith(WORK)).findFirst();
    return trace
        .lines()
        .filter(line -> work.isPresent() && line.contains(" -importcfg ") && line.contains(FLAG))
        .limit(1)
        .flatMap(line -> Shell.words("env " + line).stream())
        .map(word -> word.replace("$WORK", work.orElseThrow().substring(WORK.length())))
        .toList();
  }

  private List<String> commandFor(int layout) {
    // The last word is the main package, and of a flag that is given twice the last counts.
    List<String> words = new ArrayList<>(command);
    words.addAll(words.size() - 1, List.of(FLAG + layout, "-o", pkg.program().toString()));
    return words;
  }
}
