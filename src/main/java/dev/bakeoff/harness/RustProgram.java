package dev.bakeoff.harness;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.process.Shell;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A built bench target, which can be linked again without being compiled again. */
final class RustProgram {
  /** The other sections, such as the list of initialisers, must keep their order. */
  private static final List<String> SHUFFLED = List.of(".text*", ".rodata*", ".data*", ".bss*");

  private final Project project;
  private final Path built;
  private final Path shuffled;
  private final Map<String, String> variables;
  private final Path linkNote;

  /** 0 for the program as cargo linked it. */
  private int layout;

  RustProgram(Project project, Path built, Map<String, String> variables, Path linkNote) {
    this.project = project;
    this.built = built;
    this.variables = variables;
    this.linkNote = linkNote;
    shuffled = built.resolveSibling(built.getFileName() + "-shuffled");
  }

  String file() {
    return (layout == 0 ? built : shuffled).toString();
  }

  /** Cargo runs a benchmark in its package's folder. */
  Path folder() {
    return Path.of(requireNonNull(variables.get("CARGO_MANIFEST_DIR")));
  }

  /** With these, criterion saves below {@code results}, and leaves the user's baselines alone. */
  Map<String, String> variables(Path results) {
    Map<String, String> all = new HashMap<>(variables);
    all.put("CRITERION_HOME", results.toString());
    all.put("CARGO_CRITERION_PORT", "");
    return all;
  }

  /** Returns the reason if the link fails; the program is then the one that cargo linked. */
  Optional<String> layOut(int wanted) {
    if (wanted == layout || wanted == 0) {
      layout = wanted;
      return Optional.empty();
    }
    layout = 0;
    List<String> command = linkCommand();
    int output = command.lastIndexOf("-o") + 1;
    if (output == 0) {
      return Optional.of("rustc did not say how it links");
    }
    command.set(output, shuffled.toString());
    command.add("-fuse-ld=lld");
    SHUFFLED.forEach(name -> command.add("-Wl,--shuffle-sections=" + name + "=" + wanted));
    Ran linked = project.build(command, variables);
    if (!linked.succeeded()) {
      return Optional.of(linked.failure("linking with lld"));
    }
    layout = wanted;
    return Optional.empty();
  }

  /** Rustc prints the command as a shell would take it, after the variables that it sets. */
  private List<String> linkCommand() {
    List<String> command = new ArrayList<>(List.of("env"));
    try {
      Files.readAllLines(linkNote).stream()
          .filter(line -> line.contains(" \"-o\" "))
          .findFirst()
          .ifPresent(line -> command.addAll(Shell.split(line)));
    } catch (IOException e) {
      throw BadInput.cannot("read " + linkNote, e);
    }
    return command;
  }
}
