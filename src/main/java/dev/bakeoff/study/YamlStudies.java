package dev.bakeoff.study;

import dev.bakeoff.plan.ContenderKind;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.runner.StudyReader;
import java.nio.file.Path;

/** Reads study files that are written in YAML. */
public final class YamlStudies implements StudyReader {
  @Override
  public ContenderKind kindOf(Path file) {
    return new StudyFile(file).kind();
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
