package dev.bakeoff.load.driver;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What to send, and how.
 *
 * @param headers in order, each character one byte; they include Host
 * @param uploadRate bytes a second, or 0 for as fast as possible
 * @param query for SQL
 */
public record Request(
    Target target,
    String method,
    List<Map.Entry<String, String>> headers,
    ByteBuf body,
    boolean chunked,
    boolean keepAlive,
    double uploadRate,
    Duration uploadPause,
    Duration timeout,
    Map<String, String> cgiParameters,
    @Nullable String query,
    Route route) {
  /** How to reach the target. */
  public record Route(
      boolean http2,
      @Nullable Path unixSocket,
      boolean insecure,
      boolean resumesTls,
      @Nullable Path caCertificates,
      List<Path> driverJars,
      Path directory) {}

  /** Text as its UTF-8 bytes, one to a character, which is how headers are held. */
  public static String asBytes(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }

  /** Whether it is safe to send again when the server may or may not have seen it. */
  public boolean isIdempotent() {
    return target.protocol().has(Feature.HEADERS)
        && Set.of("GET", "HEAD", "OPTIONS", "TRACE", "PUT", "DELETE").contains(method);
  }

  boolean isPaced() {
    return uploadRate > 0 || !uploadPause.isZero();
  }

  boolean announcesLength() {
    return !chunked && (body.isReadable() || Set.of("POST", "PUT", "PATCH").contains(method));
  }

  /** The same kind of request for a stand-in server: small, quick, and with nobody's secrets. */
  Request forStandIn(Target standIn) {
    return new Request(
        standIn,
        method.equals("HEAD") ? method : "GET",
        List.of(Map.entry("Host", "localhost")),
        Unpooled.EMPTY_BUFFER,
        false,
        keepAlive,
        0,
        Duration.ZERO,
        Duration.ofSeconds(5),
        Map.of(),
        "select 1, 'a'",
        new Route(route.http2, null, true, route.resumesTls, null, List.of(), route.directory));
  }
}
