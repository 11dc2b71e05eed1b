package dev.bakeoff.testing;

import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.StudyPlan;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.runner.Planner;
import dev.bakeoff.study.YamlStudies;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Study files for unit tests. */
public final class Studies {
  private Studies() {}

  public static StudySpec read(Path dir, String yaml, Options overrides) throws IOException {
    return new YamlStudies().read(Files.writeString(dir.resolve("s.yaml"), yaml), overrides);
  }

  public static StudyPlan plan(Path dir, String yaml) throws IOException {
    return Planner.plan(read(dir, yaml, Options.NONE));
  }
}
