package dev.bakeoff.kind.load.driver.grpc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.kind.load.driver.EventFormat;
import dev.bakeoff.kind.load.driver.Exchange;
import dev.bakeoff.kind.load.driver.http.Http2Reply;
import dev.bakeoff.text.PercentCoding;
import dev.bakeoff.text.Text;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http2.Http2Headers;
import io.netty.util.AsciiString;
import java.net.ProtocolException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Follows the reply to one call, as gRPC's PROTOCOL-HTTP2.md describes it. It finds where messages
 * end, and leaves their content to whatever reads the body.
 */
final class GrpcReply extends Http2Reply {
  static final AsciiString CONTENT_TYPE = AsciiString.cached("application/grpc");
  private static final AsciiString ENCODING = AsciiString.cached("grpc-encoding");

  /** By their numbers. */
  private static final List<String> STATUSES =
      List.of(
          ("OK CANCELLED UNKNOWN INVALID_ARGUMENT DEADLINE_EXCEEDED NOT_FOUND ALREADY_EXISTS"
                  + " PERMISSION_DENIED RESOURCE_EXHAUSTED FAILED_PRECONDITION ABORTED OUT_OF_RANGE"
                  + " UNIMPLEMENTED INTERNAL UNAVAILABLE DATA_LOSS UNAUTHENTICATED")
              .split(" "));

  private final Messages.View view;
  private final boolean isStream;
  private boolean readsBody;
  private String compression = "";

  /** Why the reply is not gRPC's at all, as when a proxy has answered. */
  private @Nullable String foreign;

  private long messages;
  private int prefixBytes;

  /** What the current message still lacks, once its prefix is whole. */
  private long missingBytes;

  GrpcReply(Exchange exchange, Messages.View view, boolean isStream) {
    super(false, exchange);
    this.view = view;
    this.isStream = isStream;
  }

  @Override
  protected void finalHeaders(int code, Http2Headers headers) {
    report(headers);
    CharSequence type = headers.get(HttpHeaderNames.CONTENT_TYPE, "none");
    if (code != 200 || !isGrpc(type)) {
      foreign =
          statusFor(code)
              + ": the reply is not gRPC; its HTTP status is "
              + code
              + " and its content type "
              + type;
      return;
    }
    compression = headers.get(ENCODING, "").toString();
    readsBody = exchange.readsBody();
    if (readsBody) {
      exchange.decodeWith(body -> Messages.read(body, compression, view, isStream));
    }
    if (isStream) {
      exchange.stream(EventFormat.MESSAGES);
    }
  }

  private static boolean isGrpc(CharSequence type) {
    int end = CONTENT_TYPE.length();
    return CONTENT_TYPE.regionMatches(true, 0, type, 0, end)
        && (type.length() == end || type.charAt(end) == '+' || type.charAt(end) == ';');
  }

  /** From gRPC's http-grpc-status-mapping.md. */
  private static String statusFor(int httpStatus) {
    return switch (httpStatus) {
      case 400 -> "INTERNAL";
      case 401 -> "UNAUTHENTICATED";
      case 403 -> "PERMISSION_DENIED";
      case 404 -> "UNIMPLEMENTED";
      case 429, 502, 503, 504 -> "UNAVAILABLE";
      default -> "UNKNOWN";
    };
  }

  /** A frame may hold any part of a message or of its prefix, and any number of messages. */
  @Override
  protected void body(ByteBuf part) throws ProtocolException {
    int at = part.readerIndex();
    int end = part.writerIndex();
    while (at < end && foreign == null && !isAbandoned()) {
      int start = at;
      while (at < end && prefixBytes < Messages.PREFIX_BYTES) {
        readPrefix(part.getUnsignedByte(at++));
      }
      int taken = (int) Math.min(missingBytes, end - at);
      missingBytes -= taken;
      at += taken;
      if (readsBody) {
        exchange.body(part.slice(start, at - start));
      }
      if (prefixBytes == Messages.PREFIX_BYTES && missingBytes == 0) {
        prefixBytes = 0;
        messages++;
        if (isStream) {
          exchange.event();
        }
      }
    }
  }

  private void readPrefix(int next) throws ProtocolException {
    if (prefixBytes++ > 0) {
      missingBytes = missingBytes << 8 | next;
      return;
    }
    require(next <= 1, "the reply's body is not made of gRPC messages");
    require(isStream || messages == 0, "the reply to a unary call has a second message");
    require(
        next == 0 || Messages.COMPRESSIONS.contains(compression),
        "a message is compressed, and its grpc-encoding is neither gzip nor deflate");
  }

  @Override
  protected void ended(Http2Headers last) throws ProtocolException {
    if (last.status() == null) {
      report(last);
    }
    CharSequence status = last.get(GRPC_STATUS);
    if (status != null && !"0".contentEquals(status)) {
      exchange.refused(describe(status.toString(), last.get("grpc-message", "").toString()));
    } else if (foreign != null) {
      exchange.refused(foreign);
    } else {
      require(prefixBytes == 0, "the reply ends in the middle of a message");
      require(status != null, "the reply ends without a grpc-status");
      require(isStream || messages == 1, "the reply to a unary call has no message");
    }
  }

  private static String describe(String status, String message) {
    int code = status.matches("\\d{1,2}") ? Integer.parseInt(status) : -1;
    String name = code > 0 && code < STATUSES.size() ? STATUSES.get(code) : "grpc-status " + status;
    String text =
        new String(PercentCoding.decode(new String(message.getBytes(ISO_8859_1), UTF_8)), UTF_8);
    return Text.printable(text.isEmpty() ? name : name + ": " + text);
  }
}
