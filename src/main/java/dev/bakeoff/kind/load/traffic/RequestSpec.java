package dev.bakeoff.kind.load.traffic;

import dev.bakeoff.kind.load.driver.Destination;
import java.nio.file.Path;
import java.util.List;

/** One request as the user described it. Only {@link #template} reads its files. */
public sealed interface RequestSpec permits HttpLine, Curl, SqlLine {
  /** A setup or a service may have yet to make these. */
  List<Path> files();

  RequestTemplate template(Destination destination, BaseUrl base, Scope scope);
}
