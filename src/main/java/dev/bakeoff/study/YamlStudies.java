package dev.bakeoff.study;

import dev.bakeoff.plan.ContenderKind;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.runner.StudyReader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Reads study files that are written in YAML. */
public final class YamlStudies implements StudyReader {
  private final Map<Path, ContenderKind> kinds = new HashMap<>();

  /** A command line asks once for each kind that it tries, so the answer is kept. */
  @Override
  public ContenderKind kindOf(Path file) {
    return kinds.computeIfAbsent(file, path -> new StudyFile(path).kind());
  }

  @Override
  public StudySpec read(Path file, Options overrides) {
    return new StudyFile(file).toSpec(overrides);
  }

  @Override
  public String schema() {
    return StudySchema.text();
  }
}
