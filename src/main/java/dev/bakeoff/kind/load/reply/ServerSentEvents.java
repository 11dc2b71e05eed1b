package dev.bakeoff.kind.load.reply;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Locale;
import java.util.Set;

/**
 * Splits {@code text/event-stream} as the HTML standard does. Three things that a browser would
 * dispatch are no events here, since a server could win by sending them early: a block whose data
 * is empty, a block that names itself a keep-alive, and the {@code [DONE]} of model servers.
 */
final class ServerSentEvents implements EventSplitter {
  private static final Set<String> KEEP_ALIVES =
      Set.of("ping", "heartbeat", "keepalive", "keep-alive", "keep_alive");
  private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

  /** The start of a line says all that matters, and this holds more than any such word. */
  private final byte[] line = new byte[32];

  private int length;
  private boolean isFirstLine = true;
  private boolean afterReturn;
  private boolean hasData;
  private boolean isKeepAlive;

  @Override
  public boolean process(byte next) {
    boolean isRestOfLineEnd = afterReturn && next == '\n';
    afterReturn = next == '\r';
    if (next == '\r' || next == '\n') {
      return isRestOfLineEnd || !endLine();
    }
    if (length < line.length) {
      line[length++] = next;
    }
    return true;
  }

  /** Returns whether that ends an event. */
  private boolean endLine() {
    String text = new String(line, 0, length, ISO_8859_1);
    if (isFirstLine && text.startsWith(BYTE_ORDER_MARK)) {
      text = text.substring(BYTE_ORDER_MARK.length());
    }
    isFirstLine = false;
    length = 0;
    if (text.isEmpty()) {
      boolean isEvent = hasData && !isKeepAlive;
      hasData = false;
      isKeepAlive = false;
      return isEvent;
    }
    if (text.startsWith("data:")) {
      String data = value(text, "data:");
      hasData |= !data.isEmpty() && !data.equals("[DONE]");
    } else if (text.startsWith("event:")) {
      isKeepAlive = KEEP_ALIVES.contains(value(text, "event:").toLowerCase(Locale.ROOT));
    }
    return false;
  }

  private static String value(String line, String field) {
    return line.substring(field.length() + (line.startsWith(" ", field.length()) ? 1 : 0));
  }

  /** The standard discards a block that no blank line has ended. */
  @Override
  public boolean endsWithBody() {
    return false;
  }
}
