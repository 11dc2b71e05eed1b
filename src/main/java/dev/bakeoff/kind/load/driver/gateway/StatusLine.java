package dev.bakeoff.kind.load.driver.gateway;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.kind.load.driver.http.HttpReplies;
import dev.bakeoff.kind.load.driver.socket.Wire;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/**
 * Gives a CGI reply the HTTP status line that it may lack, so that an HTTP decoder can read it. Its
 * head must then be CGI's (RFC 3875, 6.3), or any text with a blank line would pass for a reply.
 */
final class StatusLine extends ByteToMessageDecoder {
  private static final String HTTP = "HTTP/";
  private static final int SHOWN_BYTES = 100;

  private boolean decided;
  private int checkedBytes;
  private boolean hasCgiField;
  private boolean hasLocation;

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out)
      throws IOException {
    if (!decided) {
      if (in.readableBytes() < HTTP.length()) {
        return;
      }
      if (!in.toString(in.readerIndex(), HTTP.length(), ISO_8859_1).equals(HTTP)) {
        if (!hasWholeHead(in)) {
          return;
        }
        // A Status header, if there is one, takes the place of this status.
        out.add(Wire.ascii(hasLocation ? "HTTP/1.0 302 Found\r\n" : "HTTP/1.0 200 OK\r\n"));
      }
      decided = true;
    }
    out.add(in.readRetainedSlice(in.readableBytes()));
  }

  /** Checks the lines that have arrived since the last call. */
  private boolean hasWholeHead(ByteBuf in) throws IOException {
    while (true) {
      int start = in.readerIndex() + checkedBytes;
      int end = in.indexOf(start, in.writerIndex(), (byte) '\n');
      if (end < 0) {
        require(in.readableBytes() <= HttpReplies.LONGEST_HEAD, in);
        return false;
      }
      if (end == start || (end == start + 1 && in.getByte(start) == '\r')) {
        require(hasCgiField, in);
        return true;
      }
      int colon = in.indexOf(start, end, (byte) ':');
      boolean continuesLast = checkedBytes > 0 && " \t".indexOf(in.getByte(start)) >= 0;
      if (!continuesLast) {
        require(colon > start && in.indexOf(start, colon, (byte) ' ') < 0, in);
        note(in.toString(start, colon - start, ISO_8859_1).toLowerCase(Locale.ROOT));
      }
      checkedBytes = end + 1 - in.readerIndex();
    }
  }

  private void note(String field) {
    hasLocation |= field.equals("location");
    hasCgiField |= hasLocation || field.equals("status") || field.startsWith("content-");
  }

  private static void require(boolean proper, ByteBuf in) throws IOException {
    if (!proper) {
      String start =
          in.toString(in.readerIndex(), Math.min(in.readableBytes(), SHOWN_BYTES), UTF_8);
      throw new IOException(
          "the reply has no status line or CGI headers: " + start.replaceAll("\\s+", " ").strip());
    }
  }
}
