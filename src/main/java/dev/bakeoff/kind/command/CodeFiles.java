package dev.bakeoff.kind.command;

import dev.bakeoff.process.Shell;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * Finds the files that make a command what it is, so that a resumed run notices a change in them.
 */
final class CodeFiles {
  private static final long LARGEST_BYTES = 256L << 20;

  /** Another file among the arguments may well be the command's output, so only these count. */
  private static final Set<String> SCRIPT_ENDINGS =
      Set.of(
          "sh", "bash", "py", "rb", "pl", "php", "lua", "awk", "js", "mjs", "ts", "R", "jl", "jar",
          "java");

  private CodeFiles() {}

  /** Its programs, its scripts and its --input, by the names that it gives them. */
  static Map<String, Path> of(CommandSettings settings) {
    Map<String, Path> files = new LinkedHashMap<>();
    if (settings.hooks().mayMakeFiles()) {
      // A hook may build any of them afresh, and a new build is then no sign of an edit.
      return files;
    }
    // In a pipeline or after an assignment, any word may be a program.
    for (String word : Shell.namesIn(settings.command())) {
      if (SCRIPT_ENDINGS.contains(word.substring(word.lastIndexOf('.') + 1))
          && new File(settings.directory().toAbsolutePath().toFile(), word).isFile()) {
        files.put(word, settings.directory().resolve(word));
      }
      Shell.find(word, settings.directory(), settings.environment())
          .ifPresent(program -> files.putIfAbsent(word, program));
    }
    if (settings.input() != null) {
      files.put(settings.options().get(CommandOptions.INPUT), settings.input());
    }
    files
        .values()
        .removeIf(
            file ->
                !Files.isRegularFile(file)
                    || !Files.isReadable(file)
                    || file.toFile().length() > LARGEST_BYTES);
    return files;
  }
}
