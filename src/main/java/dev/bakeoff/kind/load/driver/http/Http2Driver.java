package dev.bakeoff.kind.load.driver.http;

import dev.bakeoff.kind.load.driver.Destination;
import dev.bakeoff.kind.load.driver.Driver;
import dev.bakeoff.kind.load.driver.Exchange;
import dev.bakeoff.kind.load.driver.Feature;
import dev.bakeoff.kind.load.driver.Protocol;
import dev.bakeoff.kind.load.driver.Request;
import dev.bakeoff.kind.load.driver.socket.Encodings;
import dev.bakeoff.kind.load.driver.socket.Endpoint;
import dev.bakeoff.kind.load.driver.socket.ResendingConnection;
import io.netty.channel.EventLoop;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpScheme;
import io.netty.handler.codec.http2.DefaultHttp2Headers;
import io.netty.handler.codec.http2.Http2Headers;
import io.netty.util.AsciiString;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** HTTP/2. Without TLS it is by prior knowledge. */
public final class Http2Driver implements Driver {
  /** These are HTTP/1's own, and make an HTTP/2 request malformed (RFC 9113, section 8.2.2). */
  private static final Set<String> FORBIDDEN =
      Set.of("connection", "keep-alive", "proxy-connection", "upgrade");

  private final Destination destination;
  private final Endpoint endpoint;
  private final BiFunction<Request, Exchange, Http2Reply> replies;
  private final Encodings<Http2Headers> encodings = new Encodings<>(this::encode);

  public Http2Driver(Destination destination) throws IOException {
    this(destination, (request, exchange) -> new Http2Reply(request.isHead(), exchange));
  }

  /** For a protocol on top of HTTP/2. {@code replies} makes what follows a request's reply. */
  public Http2Driver(Destination destination, BiFunction<Request, Exchange, Http2Reply> replies)
      throws IOException {
    this.replies = replies;
    this.destination = destination;
    endpoint = new Endpoint(destination);
  }

  private Http2Headers encode(Request request) {
    Protocol protocol = destination.target().protocol();
    Http2Headers headers =
        new DefaultHttp2Headers(false)
            .method(new AsciiString(request.method()))
            .scheme((protocol.has(Feature.TLS) ? HttpScheme.HTTPS : HttpScheme.HTTP).name())
            .path(new AsciiString(request.path()));
    for (Map.Entry<String, String> header : request.headers()) {
      String name = header.getKey().toLowerCase(Locale.ROOT);
      if (!FORBIDDEN.contains(name)) {
        headers.add(
            new AsciiString(name.equals("host") ? ":authority" : name),
            new AsciiString(header.getValue()));
      }
    }
    if (protocol.has(Feature.HTTP_FRAMING) && destination.announcesLength(request)) {
      headers.setInt(HttpHeaderNames.CONTENT_LENGTH, request.body().readableBytes());
    }
    return headers;
  }

  @Override
  public Connection newConnection(EventLoop loop, Exchange exchange) {
    return sharingOneSocket(loop).apply(exchange);
  }

  @Override
  public Function<Exchange, Connection> sharingOneSocket(EventLoop loop) {
    Supplier<Http2Session> live =
        new Supplier<>() {
          private @Nullable Http2Session session;

          @Override
          public Http2Session get() {
            if (session == null || session.isEnding()) {
              session = new Http2Session(endpoint, loop);
            }
            return session;
          }
        };
    return exchange ->
        new ResendingConnection(
            destination,
            exchange,
            resender ->
                new Http2Seat(
                    destination, encodings.forAnotherConnection(), replies, live.get(), resender));
  }
}
