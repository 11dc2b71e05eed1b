package dev.bakeoff.kind.command;

import dev.bakeoff.process.Shell;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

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
    List<String> words =
        Shell.words(settings.command()).stream()
            .flatMap(word -> Stream.of(word.split("[|&;()]+", -1)))
            .filter(word -> !word.isEmpty())
            .toList();
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      if (i > 0 && !isRead(words.get(i - 1))) {
        continue;
      }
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

  /** A compiler's or a bundler's output may have a script's ending too. */
  private static boolean isRead(String wordBefore) {
    return !wordBefore.endsWith(">") && !wordBefore.equals("-o") && !wordBefore.startsWith("--out");
  }
}
