package dev.bakeoff.kind.load.driver;

import static dev.bakeoff.kind.load.driver.Feature.BLOCKING;
import static dev.bakeoff.kind.load.driver.Feature.BODIES;
import static dev.bakeoff.kind.load.driver.Feature.BYTE_COUNTS;
import static dev.bakeoff.kind.load.driver.Feature.CALLS;
import static dev.bakeoff.kind.load.driver.Feature.COMMANDS;
import static dev.bakeoff.kind.load.driver.Feature.HEADERS;
import static dev.bakeoff.kind.load.driver.Feature.HTTP_FRAMING;
import static dev.bakeoff.kind.load.driver.Feature.METHODS;
import static dev.bakeoff.kind.load.driver.Feature.OWN_SOCKET;
import static dev.bakeoff.kind.load.driver.Feature.QUERIES;
import static dev.bakeoff.kind.load.driver.Feature.SESSIONS;
import static dev.bakeoff.kind.load.driver.Feature.STREAMS;
import static dev.bakeoff.kind.load.driver.Feature.TLS;
import static java.util.stream.Collectors.joining;

import dev.bakeoff.io.RedisUrl;
import dev.bakeoff.kind.load.driver.gateway.FastCgiDriver;
import dev.bakeoff.kind.load.driver.gateway.GatewayDriver;
import dev.bakeoff.kind.load.driver.grpc.Grpc;
import dev.bakeoff.kind.load.driver.http.Http2Driver;
import dev.bakeoff.kind.load.driver.http.HttpDriver;
import dev.bakeoff.kind.load.driver.redis.RedisDriver;
import dev.bakeoff.kind.load.driver.sql.JdbcDriver;
import dev.bakeoff.kind.load.driver.sql.SqlStandIn;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The table of protocols. Adding one is a {@link Driver} and a line here. */
final class Protocols {
  private static final Set<Feature> HTTP =
      Set.of(HTTP_FRAMING, METHODS, HEADERS, OWN_SOCKET, BODIES, BYTE_COUNTS, STREAMS);
  private static final Set<Feature> HTTPS =
      Set.of(HTTP_FRAMING, METHODS, HEADERS, OWN_SOCKET, BODIES, BYTE_COUNTS, STREAMS, TLS);
  private static final Set<Feature> GATEWAY =
      Set.of(METHODS, HEADERS, OWN_SOCKET, BODIES, BYTE_COUNTS, STREAMS);
  private static final Set<Feature> GRPC =
      Set.of(CALLS, HEADERS, OWN_SOCKET, BODIES, BYTE_COUNTS, STREAMS);
  private static final Set<Feature> GRPCS =
      Set.of(CALLS, HEADERS, OWN_SOCKET, BODIES, BYTE_COUNTS, STREAMS, TLS);

  private static final List<Protocol> ALL =
      List.of(
          new Protocol("http", 80, HTTP, Protocols::http, StandIn::http),
          new Protocol("https", 443, HTTPS, Protocols::http, StandIn::http),
          new Protocol("grpc", 0, GRPC, Grpc::driver, Grpc::standIn, Grpc::check),
          new Protocol("grpcs", 443, GRPCS, Grpc::driver, Grpc::standIn, Grpc::check),
          new Protocol(
              "uwsgi",
              0,
              GATEWAY,
              destination -> new GatewayDriver(destination, GatewayDriver::uwsgi),
              StandIn::gateway),
          new Protocol(
              "scgi",
              0,
              GATEWAY,
              destination -> new GatewayDriver(destination, GatewayDriver::scgi),
              StandIn::gateway),
          new Protocol("fcgi", 0, GATEWAY, FastCgiDriver::new, StandIn::fastCgi),
          redis("redis", Set.of(COMMANDS, SESSIONS, OWN_SOCKET, BYTE_COUNTS)),
          redis("rediss", Set.of(COMMANDS, SESSIONS, OWN_SOCKET, BYTE_COUNTS, TLS)),
          new Protocol(
              "zmq",
              0,
              Set.of(BODIES, BYTE_COUNTS, BLOCKING),
              ZeroMqDriver::new,
              ZeroMqDriver::standIn),
          new Protocol(
              "jdbc",
              0,
              Set.of(QUERIES, SESSIONS, BLOCKING),
              JdbcDriver::new,
              SqlStandIn::start,
              JdbcDriver::check));

  private Protocols() {}

  private static Driver http(Destination destination) throws IOException {
    return destination.route().http2() ? new Http2Driver(destination) : new HttpDriver(destination);
  }

  private static Protocol redis(String scheme, Set<Feature> features) {
    return new Protocol(
        scheme,
        RedisUrl.USUAL_PORT,
        features,
        RedisDriver::new,
        RedisDriver::standIn,
        RedisDriver::login);
  }

  /** The protocol whose own library reads this URL, if there is one. */
  static Optional<Protocol> readingItsOwn(String url) {
    return ALL.stream()
        .filter(protocol -> protocol.has(QUERIES) && url.startsWith(protocol.scheme() + ":"))
        .findFirst();
  }

  static Protocol forScheme(String scheme) {
    return ALL.stream()
        .filter(protocol -> protocol.scheme().equals(scheme))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInput(
                    "there is no protocol "
                        + scheme
                        + "; choose from "
                        + ALL.stream().map(Protocol::scheme).collect(joining(", "))));
  }
}
