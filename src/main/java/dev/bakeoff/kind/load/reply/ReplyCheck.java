package dev.bakeoff.kind.load.reply;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.kind.load.driver.Decoder;
import dev.bakeoff.kind.load.traffic.Step;
import dev.bakeoff.text.BadInput;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks one connection's replies: the status, and then the body with any compression undone. */
public final class ReplyCheck {
  /** The limit for a body that has to be held whole, to be decompressed or parsed. */
  static final int LARGEST_WHOLE_BODY = 1 << 30;

  private static final int DECODED_AT_ONCE = 1 << 13;

  private final Expectations expected;
  private final boolean readsBody;
  private final BodyCheck body;
  private final KeptBytes encoded = new KeptBytes(LARGEST_WHOLE_BODY);
  private @Nullable String encoding;
  private @Nullable Decoder decoder;
  private @Nullable String refusal;
  private @Nullable Supplier<String> bodyFault;
  private long request;
  private long lastRightRequest;
  private int recorded;
  private int status;
  private boolean badStatus;
  private boolean repeated;
  private boolean empty;

  /** The last compressed body that was right. The same bytes need not be decoded again. */
  private byte[] lastRight = new byte[0];

  private @Nullable String lastRightEncoding;
  private boolean lastRightWasCompared;

  public ReplyCheck(Expectations expected, Step step, int connections) {
    this.expected = expected;
    readsBody = expected.readsBody();
    // Together, the connections keep bodies in at most an eighth of the heap.
    long room = Runtime.getRuntime().maxMemory() / 8 / connections;
    body = new BodyCheck(expected, step, (int) Math.min(LARGEST_WHOLE_BODY, room));
  }

  static byte[] whole(KeptBytes body) {
    if (!body.isWhole()) {
      throw new BadInput("a body over 1 GiB is too large to check if it is compressed, or as JSON");
    }
    return body.copy();
  }

  /** Gets ready for the reply to a {@link Call}, whose components these are. */
  public void reset(long identity, int recordedStatus) {
    request = identity;
    recorded = recordedStatus;
    refusal = null;
    encoding = null;
    decoder = null;
    bodyFault = null;
    status = 0;
    badStatus = false;
    repeated = false;
    empty = false;
    encoded.clear();
    body.reset(identity);
  }

  public void status(int code) {
    status = code;
    badStatus = code != recorded && !expected.status().test(code);
  }

  public void encoding(String contentEncoding) {
    encoding = contentEncoding;
    decoder = bytes -> ContentCodings.decode(contentEncoding, bytes);
  }

  public void decodeWith(Decoder ofProtocol) {
    decoder = ofProtocol;
    body.isWrittenAsJson();
  }

  /** A stream's body, which is decoded before it comes here, was not in its coding. */
  void undecodable(String contentEncoding, Exception cause) {
    bodyFault = () -> notIn(contentEncoding, String.valueOf(cause.getMessage()));
  }

  private static String notIn(String encoding, String why) {
    return "the body is not " + encoding + ", as its Content-Encoding says: " + why;
  }

  long mostEvents() {
    return expected.mostEvents();
  }

  public void refused(String message) {
    refusal = message;
  }

  public void empty() {
    empty = true;
  }

  /** Whether the driver said that the reply holds no value, whatever its body spells. */
  public boolean isEmpty() {
    return empty;
  }

  public boolean readsBody() {
    return readsBody;
  }

  /** It is 0 in a protocol without statuses. */
  public int status() {
    return status;
  }

  public void body(ByteBuf part) {
    if (!(readsBody || badStatus) || !part.isReadable()) {
      return;
    }
    if (decoder != null) {
      encoded.add(part);
    } else {
      body.add(part);
    }
  }

  public void rowEnded() {
    body.rowEnded();
  }

  /** Ends the reply; null if it was right. */
  public @Nullable ErrorKind finish() {
    if (badStatus || refusal != null) {
      return ErrorKind.STATUS;
    }
    if (status >= 300 && status == recorded && expected.references() == null) {
      return null;
    }
    if (bodyFault == null) {
      bodyFault = encoded.length() > 0 ? finishEncoded() : body.finish();
    }
    return bodyFault == null ? null : ErrorKind.BODY;
  }

  private @Nullable Supplier<String> finishEncoded() {
    if (request == lastRightRequest
        && !expected.keepsBody()
        && Objects.equals(encoding, lastRightEncoding)
        && encoded.is(lastRight)) {
      repeated = true;
      return null;
    }
    byte[] bytes = whole(encoded);
    String failure = decode(bytes);
    Supplier<String> fault = failure != null ? () -> failure : body.finish();
    if (fault == null) {
      lastRight = bytes;
      lastRightRequest = request;
      lastRightEncoding = encoding;
      lastRightWasCompared = body.wasCompared();
    }
    return fault;
  }

  /** Gives the decoded body to its check; returns the reason if it cannot be decoded. */
  private @Nullable String decode(byte[] bytes) {
    try (InputStream in = requireNonNull(decoder).decode(bytes)) {
      byte[] buffer = new byte[DECODED_AT_ONCE];
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        body.add(Unpooled.wrappedBuffer(buffer, 0, count));
      }
      return null;
    } catch (IOException e) {
      String why = requireNonNullElse(e.getMessage(), "it is cut short");
      return encoding == null ? why : notIn(encoding, why);
    }
  }

  public boolean wasCompared() {
    return repeated ? lastRightWasCompared : body.wasCompared();
  }

  public boolean becameReference() {
    return body.becameReference();
  }

  public boolean hasBody() {
    return !empty && (!body.isEmpty() || encoded.length() > 0);
  }

  /** The body with its coding undone, or nothing unless it was to be kept. */
  public byte[] keptBody() {
    return expected.keepsBody() ? body.whole() : new byte[0];
  }

  public String excerpt() {
    return body.excerpt();
  }

  /** A sample of the reply that {@link #finish} has just refused. */
  public String describe() {
    if (refusal != null) {
      return refusal;
    }
    if (!badStatus) {
      return requireNonNull(bodyFault).get();
    }
    if (status / 100 == 3) {
      return "status "
          + status
          + (status == 304 ? " has no body" : " is a redirect, which is not followed")
          + "; ask for the page itself, or expect it with --expect-status";
    }
    String failure = encoded.length() > 0 ? decode(encoded.copy()) : null;
    if (failure != null) {
      return "status " + status + "; " + failure;
    }
    return "status " + status + (body.isEmpty() ? "" : ": " + body.excerpt());
  }
}
