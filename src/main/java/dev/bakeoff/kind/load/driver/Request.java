package dev.bakeoff.kind.load.driver;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.kind.load.driver.socket.Wire;
import dev.bakeoff.kind.load.driver.sql.Query;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One request. All its text is ready to send, with one character for each byte.
 *
 * @param path with its query
 * @param headers in order; they include Host
 * @param isReused whether this very object is sent again and again, so that drivers encode it once
 * @param sql what a database is sent, in the place of all the rest
 */
public record Request(
    String method,
    String path,
    List<Map.Entry<String, String>> headers,
    ByteBuf body,
    boolean isReused,
    Query.@Nullable Bound sql) {
  private static final Set<String> IDEMPOTENT =
      Set.of("GET", "HEAD", "OPTIONS", "TRACE", "PUT", "DELETE");
  private static final Pattern CLOSE = Pattern.compile("(?i)(?:^|,)\\s*close\\s*(?:,|$)");

  public Request(
      String method,
      String path,
      List<Map.Entry<String, String>> headers,
      ByteBuf body,
      boolean isReused) {
    this(method, path, headers, body, isReused, null);
  }

  /** Text as its UTF-8 bytes, one to a character. */
  public static String asBytes(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }

  /** A body that sockets can take as it is, any number of times. */
  public static ByteBuf reusableBody(byte[] bytes) {
    return Wire.join(Unpooled.wrappedBuffer(bytes));
  }

  public boolean isHead() {
    return method.equals("HEAD");
  }

  /** The server then closes the connection, and need not say so (RFC 9112, section 9.6). */
  public boolean asksToClose() {
    for (Map.Entry<String, String> header : headers) {
      if (header.getKey().equalsIgnoreCase("Connection")
          && CLOSE.matcher(header.getValue()).find()) {
        return true;
      }
    }
    return false;
  }

  public static boolean isIdempotent(String method) {
    return IDEMPOTENT.contains(method);
  }

  boolean methodExpectsBody() {
    return method.equals("POST") || method.equals("PUT") || method.equals("PATCH");
  }
}
