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
  public record Entry(String scheme, Factory driver, StandIn.Factory standIn) {}

  private static final List<Entry> ALL =
      List.of(
          new Entry("http", Protocols::http, StandIn::http),
          new Entry("https", Protocols::http, StandIn::http),
          new Entry(
              "uwsgi",
              request -> new GatewayDriver(request, GatewayDriver.uwsgi(request)),
              StandIn::gateway),
          new Entry(
              "scgi",
              request -> new GatewayDriver(request, GatewayDriver.scgi(request)),
              StandIn::gateway),
          new Entry("fcgi", FastCgiDriver::new, StandIn::fastCgi),
          new Entry("zmq", ZeroMqDriver::new, ZeroMqDriver::standIn),
          new Entry("jdbc", JdbcDriver::new, JdbcDriver::standIn));

  private Protocols() {}

  private static Driver http(Request request) throws IOException {
    return request.route().http2() ? new Http2Driver(request) : new HttpDriver(request);
  }

  public static Entry forScheme(String scheme) {
    return ALL.stream()
        .filter(entry -> entry.scheme.equals(scheme))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInput(
                    "there is no protocol "
                        + scheme
                        + "; choose from "
                        + ALL.stream().map(Entry::scheme).collect(joining(", "))));
  }
}
