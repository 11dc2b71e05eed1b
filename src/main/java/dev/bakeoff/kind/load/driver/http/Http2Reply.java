package dev.bakeoff.kind.load.driver.http;

import dev.bakeoff.kind.load.driver.EventFormat;
import dev.bakeoff.kind.load.driver.Exchange;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http2.EmptyHttp2Headers;
import io.netty.handler.codec.http2.Http2Headers;
import io.netty.util.AsciiString;
import java.net.ProtocolException;
import java.util.List;

/**
 * Follows the frames of one reply, and throws if they are not what RFC 9113, section 8.1, allows:
 * any interim headers, the final headers, a body of the announced length, and perhaps trailers. A
 * protocol on top of HTTP/2 overrides what those parts mean.
 */
public class Http2Reply {
  private static final AsciiString STATUS = Http2Headers.PseudoHeaderName.STATUS.value();
  protected static final AsciiString GRPC_STATUS = AsciiString.cached("grpc-status");
  private static final long UNKNOWN = -1;

  protected final Exchange exchange;
  private final boolean toHead;
  private boolean begun;
  private boolean hasStatus;
  private boolean complete;
  private boolean abandoned;
  private long expectedBytes = UNKNOWN;
  private long bytes;

  protected Http2Reply(boolean toHead, Exchange exchange) {
    this.exchange = exchange;
    this.toHead = toHead;
  }

  boolean hasBegun() {
    return begun;
  }

  boolean isComplete() {
    return complete;
  }

  /** Its user has gone on to another request, so the exchange must hear no more of this one. */
  void abandon() {
    abandoned = true;
  }

  protected boolean isAbandoned() {
    return abandoned;
  }

  void headers(Http2Headers headers, boolean last) throws ProtocolException {
    begun = true;
    exchange.firstByte();
    if (hasStatus) {
      require(last && headers.status() == null, "the reply has a second set of headers");
    } else {
      int code = status(headers);
      require(code != 101, "the reply has status 101, which HTTP/2 does not allow");
      if (code >= 200) {
        hasStatus = true;
        finalHeaders(code, headers);
      }
    }
    if (last) {
      end(headers);
    }
  }

  private static int status(Http2Headers headers) throws ProtocolException {
    List<CharSequence> given = headers.getAll(STATUS);
    try {
      int code = given.size() == 1 ? AsciiString.of(given.get(0)).parseInt() : 0;
      if (code >= 100 && given.get(0).length() == 3) {
        return code;
      }
    } catch (NumberFormatException e) {
      // It is reported below, like any other bad status.
    }
    throw new ProtocolException("the reply has no valid status");
  }

  protected void finalHeaders(int code, Http2Headers headers) {
    exchange.status(code);
    report(headers);
    noteFailedCall(headers);
    EventFormat format = EventFormat.of(headers.get(HttpHeaderNames.CONTENT_TYPE));
    if (format != null && !toHead) {
      exchange.stream(format);
    }
    if (headers.contains(HttpHeaderNames.CONTENT_ENCODING)) {
      exchange.encoding(String.join(",", headers.getAll(HttpHeaderNames.CONTENT_ENCODING)));
    }
    boolean hasNoBody = toHead || code == 204 || code == 304;
    expectedBytes = hasNoBody ? 0 : headers.getLong(HttpHeaderNames.CONTENT_LENGTH, UNKNOWN);
  }

  protected void report(Http2Headers headers) {
    if (exchange.readsHeaders()) {
      headers.forEach(
          each -> exchange.header(each.getKey().toString(), each.getValue().toString()));
    }
  }

  /** A gRPC call that fails has status 200, and says so only here. */
  private void noteFailedCall(Http2Headers headers) {
    CharSequence grpcStatus = headers.get(GRPC_STATUS);
    if (grpcStatus != null && !"0".contentEquals(grpcStatus)) {
      exchange.refused(
          ("grpc-status " + grpcStatus + " " + headers.get("grpc-message", "")).strip());
    }
  }

  void data(ByteBuf data, boolean last) throws ProtocolException {
    begun = true;
    require(hasStatus, "the reply has a body before its status");
    bytes += data.readableBytes();
    body(data);
    if (last && !abandoned) {
      end(EmptyHttp2Headers.INSTANCE);
    }
  }

  protected void body(ByteBuf part) throws ProtocolException {
    exchange.body(part);
  }

  /** {@code last} is the trailers, or the only headers, or empty if the body ended the reply. */
  protected void ended(Http2Headers last) throws ProtocolException {
    noteFailedCall(last);
  }

  private void end(Http2Headers last) throws ProtocolException {
    require(hasStatus, "the reply ended after an interim status");
    // Netty lets any empty body pass, because it cannot tell whether the request was a HEAD.
    if (expectedBytes != UNKNOWN && bytes != expectedBytes) {
      throw new ProtocolException(
          "the reply's body has " + bytes + " bytes, and should have " + expectedBytes);
    }
    ended(last);
    complete = true;
  }

  protected static void require(boolean holds, String otherwise) throws ProtocolException {
    if (!holds) {
      throw new ProtocolException(otherwise);
    }
  }
}
