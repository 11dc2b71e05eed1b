package dev.bakeoff.kind.load.driver.http;

import dev.bakeoff.kind.load.driver.Exchange;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http2.Http2Headers;
import io.netty.util.AsciiString;
import java.net.ProtocolException;
import java.util.List;

/**
 * Follows the frames of one reply, and throws if they are not what RFC 9113, section 8.1, allows:
 * any interim headers, the final headers, a body of the announced length, and perhaps trailers.
 */
final class Http2Reply {
  private static final AsciiString STATUS = Http2Headers.PseudoHeaderName.STATUS.value();
  private static final AsciiString GRPC_STATUS = AsciiString.cached("grpc-status");
  private static final long UNKNOWN = -1;

  private final Exchange exchange;
  private final boolean toHead;
  private boolean begun;
  private boolean hasStatus;
  private boolean complete;
  private long expectedBytes = UNKNOWN;
  private long bytes;

  Http2Reply(boolean toHead, Exchange exchange) {
    this.exchange = exchange;
    this.toHead = toHead;
  }

  boolean hasBegun() {
    return begun;
  }

  boolean isComplete() {
    return complete;
  }

  void headers(Http2Headers headers, boolean last) throws ProtocolException {
    begun = true;
    if (hasStatus) {
      require(last && headers.status() == null, "the reply has a second set of headers");
    } else {
      int code = status(headers);
      require(code != 101, "the reply has status 101, which HTTP/2 does not allow");
      if (code >= 200) {
        finalHeaders(code, headers);
      }
    }
    // A gRPC call that fails has status 200, and says so only here.
    CharSequence grpcStatus = headers.get(GRPC_STATUS);
    if (grpcStatus != null && !"0".contentEquals(grpcStatus)) {
      exchange.refused(
          ("grpc-status " + grpcStatus + " " + headers.get("grpc-message", "")).strip());
    }
    if (last) {
      end();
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

  private void finalHeaders(int code, Http2Headers headers) {
    hasStatus = true;
    exchange.status(code);
    if (exchange.readsHeaders()) {
      headers.forEach(
          each -> exchange.header(each.getKey().toString(), each.getValue().toString()));
    }
    if (headers.contains(HttpHeaderNames.CONTENT_ENCODING)) {
      exchange.encoding(String.join(",", headers.getAll(HttpHeaderNames.CONTENT_ENCODING)));
    }
    boolean hasNoBody = toHead || code == 204 || code == 304;
    expectedBytes = hasNoBody ? 0 : headers.getLong(HttpHeaderNames.CONTENT_LENGTH, UNKNOWN);
  }

  void data(ByteBuf data, boolean last) throws ProtocolException {
    begun = true;
    require(hasStatus, "the reply has a body before its status");
    bytes += data.readableBytes();
    exchange.body(data);
    if (last) {
      end();
    }
  }

  private void end() throws ProtocolException {
    require(hasStatus, "the reply ended after an interim status");
    // Netty lets any empty body pass, because it cannot tell whether the request was a HEAD.
    if (expectedBytes != UNKNOWN && bytes != expectedBytes) {
      throw new ProtocolException(
          "the reply's body has " + bytes + " bytes, and should have " + expectedBytes);
    }
    complete = true;
  }

  private static void require(boolean holds, String otherwise) throws ProtocolException {
    if (!holds) {
      throw new ProtocolException(otherwise);
    }
  }
}
