package dev.bakeoff.kind.load.driver;

import dev.bakeoff.mapping.proto.ProtoFiles;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a contender's requests go, and how they are sent.
 *
 * @param uploadRate bytes a second, or 0 for as fast as possible
 * @param schema for gRPC; null until the server has been asked, unless {@code --proto} gives it
 */
public record Destination(
    Target target,
    boolean chunked,
    boolean keepAlive,
    double uploadRate,
    Duration uploadPause,
    Duration timeout,
    Map<String, String> cgiParameters,
    Route route,
    @Nullable ProtoFiles schema) {
  /** How to reach the target. {@code streams} is how many users share a connection. */
  public record Route(
      boolean http2,
      int streams,
      @Nullable Path unixSocket,
      Tls tls,
      List<Path> driverJars,
      Path directory) {}

  /** Whom to trust, and who the client says that it is. All three files are PEM. */
  public record Tls(
      boolean insecure,
      boolean resumes,
      @Nullable Path authorities,
      @Nullable Path certificate,
      @Nullable Path key) {}

  /** Whether it is safe to send again when the server may or may not have seen it. */
  public boolean mayRepeat(Request request) {
    return Request.isIdempotent(request.method()) && target.protocol().has(Feature.METHODS);
  }

  public boolean paces(Request request) {
    return (uploadRate > 0 || !uploadPause.isZero()) && request.body().isReadable();
  }

  public boolean announcesLength(Request request) {
    return !chunked && (request.body().isReadable() || request.methodExpectsBody());
  }

  public boolean lacksSchema() {
    return schema == null && target.protocol().has(Feature.CALLS);
  }

  public Destination withSchema(ProtoFiles other) {
    return new Destination(
        target, chunked, keepAlive, uploadRate, uploadPause, timeout, cgiParameters, route, other);
  }

  public Destination withoutSlowUpload() {
    return new Destination(
        target, chunked, keepAlive, 0, Duration.ZERO, timeout, cgiParameters, route, schema);
  }

  /** The same way of sending for a stand-in server: quick, and with nobody's secrets. */
  public Destination forStandIn(Target standIn) {
    return new Destination(
        standIn,
        false,
        keepAlive,
        0,
        Duration.ZERO,
        Duration.ofSeconds(5),
        Map.of(),
        new Route(
            route.http2,
            route.streams,
            null,
            new Tls(true, route.tls.resumes, null, null, null),
            List.of(),
            route.directory),
        null);
  }
}
