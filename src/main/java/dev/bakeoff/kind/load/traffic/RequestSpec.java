package dev.bakeoff.kind.load.traffic;

import dev.bakeoff.kind.load.driver.Destination;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** One request as the user described it. Only {@link #template} reads its files. */
public sealed interface RequestSpec permits RequestSpec.WithParts, Curl, SqlLine, RedisLine {
  /** A setup or a service may have yet to make these. */
  List<Path> files();

  RequestTemplate template(Destination destination, BaseUrl base, Scope scope);

  /** A request to which a step may add headers and a body. */
  sealed interface WithParts extends RequestSpec permits HttpLine, GrpcLine {
    HttpLine.Body body();

    RequestSpec with(List<Map.Entry<String, String>> otherHeaders, HttpLine.Body otherBody);
  }
}
