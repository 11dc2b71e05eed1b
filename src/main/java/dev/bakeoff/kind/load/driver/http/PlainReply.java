package dev.bakeoff.kind.load.driver.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bakeoff.kind.load.driver.EventFormat;
import io.netty.buffer.ByteBuf;
import io.netty.util.AsciiString;
import java.util.Arrays;

/**
 * The short path for an ordinary HTTP/1.1 reply: one that arrives whole, with a length, no coding
 * and no events. Whatever is in the least unusual it leaves to Netty's decoder, which has the last
 * word.
 */
final class PlainReply {
  private static final byte[] VERSION = "HTTP/1.1 ".getBytes(ISO_8859_1);
  private static final byte[] LENGTH = "content-length".getBytes(ISO_8859_1);
  private static final byte[] CONNECTION = "connection".getBytes(ISO_8859_1);
  private static final byte[] KEEP_ALIVE = "keep-alive".getBytes(ISO_8859_1);
  private static final byte[] TYPE = "content-type".getBytes(ISO_8859_1);
  private static final byte[] CONTENT_CODING = "content-encoding".getBytes(ISO_8859_1);
  private static final byte[] TRANSFER_CODING = "transfer-encoding".getBytes(ISO_8859_1);
  private static final int LONGEST_HEAD = 1024;
  private static final int LONGEST_NUMBER = 9;
  private static final int UNUSUAL = -1;

  private final byte[] head = new byte[LONGEST_HEAD];
  private int size;
  private int status;
  private int bodyLength;

  /** If the buffer is exactly one such reply, moves on to its body and returns true. */
  boolean read(ByteBuf reply) {
    size = Math.min(reply.readableBytes(), head.length);
    reply.getBytes(reply.readerIndex(), head, 0, size);
    bodyLength = UNUSUAL;
    int at = afterStatusLine();
    while (at != UNUSUAL && at + 1 < size && head[at] != '\r') {
      at = afterHeader(at);
    }
    if (at == UNUSUAL
        || at + 1 >= size
        || head[at + 1] != '\n'
        || bodyLength != reply.readableBytes() - (at + 2)) {
      return false;
    }
    reply.skipBytes(at + 2);
    return true;
  }

  int status() {
    return status;
  }

  private int afterStatusLine() {
    int code = VERSION.length;
    if (size < code + 4
        || !Arrays.equals(head, 0, code, VERSION, 0, code)
        || head[code + 3] != ' ') {
      return UNUSUAL;
    }
    status = number(code, code + 3);
    boolean mayHaveBody = status >= 200 && status != 204 && status != 205 && status != 304;
    int end = endOfLine(code);
    return mayHaveBody && end != UNUSUAL ? end + 2 : UNUSUAL;
  }

  private int afterHeader(int start) {
    int colon = start;
    while (colon < size && head[colon] > ' ' && head[colon] <= '~' && head[colon] != ':') {
      colon++;
    }
    int end = endOfLine(colon);
    if (end == UNUSUAL || colon == start || head[colon] != ':') {
      return UNUSUAL;
    }
    int value = head[colon + 1] == ' ' ? colon + 2 : colon + 1;
    if (is(LENGTH, start, colon)) {
      boolean repeated = bodyLength != UNUSUAL;
      bodyLength = number(value, end);
      return repeated || bodyLength == UNUSUAL ? UNUSUAL : end + 2;
    }
    if (is(TYPE, start, colon)) {
      return EventFormat.of(new AsciiString(head, value, end - value, false)) == null
              && head[value] != ' '
          ? end + 2
          : UNUSUAL;
    }
    boolean unusual =
        is(CONNECTION, start, colon)
            ? !is(KEEP_ALIVE, value, end)
            : is(CONTENT_CODING, start, colon) || is(TRANSFER_CODING, start, colon);
    return unusual ? UNUSUAL : end + 2;
  }

  /** Where the line's CRLF is, if only printable ASCII comes before that. */
  private int endOfLine(int from) {
    int at = from;
    while (at < size && head[at] >= ' ' && head[at] <= '~') {
      at++;
    }
    return at + 1 < size && head[at] == '\r' && head[at + 1] == '\n' ? at : UNUSUAL;
  }

  private boolean is(byte[] lowerCase, int start, int end) {
    if (end - start != lowerCase.length) {
      return false;
    }
    for (int i = 0; i < lowerCase.length; i++) {
      if (AsciiString.toLowerCase((char) head[start + i]) != lowerCase[i]) {
        return false;
      }
    }
    return true;
  }

  private int number(int start, int end) {
    if (start == end || end - start > LONGEST_NUMBER) {
      return UNUSUAL;
    }
    int value = 0;
    for (int at = start; at < end; at++) {
      if (head[at] < '0' || head[at] > '9') {
        return UNUSUAL;
      }
      value = 10 * value + head[at] - '0';
    }
    return value;
  }
}
