package dev.bakeoff.load.driver;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.util.List;

/** The table of protocols. Adding one is a {@link Driver} and a line here. */
public final class Protocols {
  /** Makes a driver. It may look the host up, but does not connect. */
  public interface Factory {
    Driver create(Request request) throws IOException;
  }

  /** A protocol, with a local stand-in for its servers on which to warm the driver's code. */
  public record Protocol(String scheme, Factory driver, StandIn.Factory standIn) {}

  private static final List<Protocol> ALL =
      List.of(
          new Protocol("http", Protocols::http, StandIn::http),
          new Protocol("https", Protocols::http, StandIn::http),
          new Protocol(
              "uwsgi",
              request -> new GatewayDriver(request, GatewayDriver.uwsgi(request)),
              StandIn::gateway),
          new Protocol(
              "scgi",
              request -> new GatewayDriver(request, GatewayDriver.scgi(request)),
              StandIn::gateway),
          new Protocol("fcgi", FastCgiDriver::new, StandIn::fastCgi),
          new Protocol("zmq", ZeroMqDriver::new, ZeroMqDriver::standIn),
          new Protocol("jdbc", JdbcDriver::new, JdbcDriver::standIn));

  private Protocols() {}

  private static Driver http(Request request) throws IOException {
    return request.route().http2() ? new Http2Driver(request) : new HttpDriver(request);
  }

  public static Protocol forScheme(String scheme) {
    return ALL.stream()
        .filter(protocol -> protocol.scheme.equals(scheme))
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
