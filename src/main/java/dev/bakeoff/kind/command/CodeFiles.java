package dev.bakeoff.kind.command;

import dev.bakeoff.io.CodeFile;
import dev.bakeoff.io.Fingerprints;
import dev.bakeoff.process.Shell;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** Finds the files that a command names, for the run's {@link Fingerprints}. */
final class CodeFiles {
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
      Shell.fileNamed(word, settings.directory())
          .filter(CodeFile::isScript)
          .or(() -> Shell.find(word, settings.directory(), settings.environment()))
          .ifPresent(file -> files.put(word, file));
    }
    if (settings.input() != null) {
      files.put(settings.options().get(CommandOptions.INPUT), settings.input());
    }
    files.values().removeIf(file -> !Fingerprints.canHash(file));
    return files;
  }
}
