package dev.bakeoff.runner;

import dev.bakeoff.plan.ContenderKind;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.StudySpec;
import java.nio.file.Path;

/**
 * Reads study files. The command line needs them and may not import the YAML reader, so {@code
 * Main} hands it one through this interface.
 */
public interface StudyReader {
  /** The kind that a file describes, which decides the flags that may be given with it. */
  ContenderKind kindOf(Path file);

  /** The file's study, with {@code overrides} laid over it. */
  StudySpec read(Path file, Options overrides);

  /** The JSON Schema of study files. */
  String schema();
}
