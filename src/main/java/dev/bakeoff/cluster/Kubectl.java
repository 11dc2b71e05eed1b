package dev.bakeoff.cluster;

import dev.bakeoff.process.Captured;
import dev.bakeoff.process.Shell;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The user's kubectl. It stays with the context that was current at the start, whatever becomes
 * current.
 */
final class Kubectl {
  private final List<String> program = new ArrayList<>(List.of("kubectl"));

  Kubectl(@Nullable String namespace) {
    if (Shell.find("kubectl", Path.of(""), Map.of()).isEmpty()) {
      throw new BadInput("--kubernetes needs kubectl, which is not on the PATH");
    }
    try {
      program.addAll(
          List.of(
              "--context=" + run("config", "current-context").strip(), "--request-timeout=30s"));
    } catch (IOException noContext) {
      // Inside a pod kubectl has no context, and uses the pod's account only if given no such
      // flags.
    }
    if (namespace != null) {
      program.add("--namespace=" + namespace);
    }
  }

  /** Returns what it printed, or throws its complaint. */
  String run(String... arguments) throws IOException {
    return feed("", arguments);
  }

  String feed(String input, String... arguments) throws IOException {
    return capture(input, arguments).orElse(IOException::new);
  }

  /** Whether the user has a right, given as the words of {@code kubectl auth can-i}. */
  boolean may(String right) throws IOException {
    Captured answer = capture("", ("auth can-i " + right).split(" "));
    // kubectl also fails when its answer is no.
    return !answer.output().startsWith("no") && answer.orElse(IOException::new).startsWith("yes");
  }

  private Captured capture(String input, String... arguments) throws IOException {
    return Captured.run(
        new ProcessBuilder(Stream.concat(program.stream(), Stream.of(arguments)).toList()), input);
  }

  /** The command for the user to run. */
  String spell(String... arguments) {
    return Shell.join(Stream.concat(program.stream(), Stream.of(arguments)).toList());
  }
}
