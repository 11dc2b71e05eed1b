package dev.bakeoff.load.driver;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.util.List;

/** Gives a CGI reply the HTTP status line that it may lack, so that an HTTP decoder can read it. */
final class StatusLine extends ByteToMessageDecoder {
  private static final String HTTP = "HTTP/";

  private boolean decided;

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
    if (!decided) {
      if (in.readableBytes() < HTTP.length()) {
        return;
      }
      decided = true;
      if (!in.toString(in.readerIndex(), HTTP.length(), ISO_8859_1).equals(HTTP)) {
        out.add(Wire.ascii("HTTP/1.0 200 OK\r\n"));
      }
    }
    out.add(in.readRetainedSlice(in.readableBytes()));
  }
}
