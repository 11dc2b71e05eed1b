package dev.bakeoff.kind.load.traffic;

import java.nio.file.Path;
import java.util.List;

/** One request as the user described it. Only {@link #draft} reads its files. */
public sealed interface RequestSpec permits StepSpec, Curl {
  /** Its share of a mix. */
  double weight();

  /** A setup or a service may have yet to make these. */
  List<Path> files();

  Draft draft(BaseUrl base, Scope scope);
}
