package dev.bakeoff.kind.load.reply;

import com.aayushatharva.brotli4j.Brotli4jLoader;
import com.aayushatharva.brotli4j.decoder.BrotliInputStream;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.compression.BrotliDecoder;
import io.netty.handler.codec.compression.JdkZlibDecoder;
import io.netty.handler.codec.compression.ZlibWrapper;
import io.netty.handler.codec.compression.ZstdDecoder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;

/** Undoes a reply's Content-Encoding (RFC 9110, 8.4). */
final class ContentCodings {
  private ContentCodings() {}

  /** The header lists codings in the order in which they were applied. */
  static InputStream decode(String header, byte[] body) throws IOException {
    InputStream decoded = new ByteArrayInputStream(body);
    String[] codings = header.toLowerCase(Locale.ROOT).split(",", -1);
    for (int i = codings.length - 1; i >= 0; i--) {
      decoded = decode(codings[i].strip(), decoded);
    }
    return decoded;
  }

  /**
   * Decodes a body as it arrives: whatever is written inbound to the channel is lent to {@code
   * decoded} as soon as its coding allows.
   */
  static EmbeddedChannel decoding(String header, Consumer<ByteBuf> decoded) {
    EmbeddedChannel channel =
        new EmbeddedChannel(
            new SimpleChannelInboundHandler<ByteBuf>(ByteBuf.class) {
              @Override
              protected void channelRead0(ChannelHandlerContext context, ByteBuf part) {
                decoded.accept(part);
              }
            });
    for (String coding : header.toLowerCase(Locale.ROOT).split(",", -1)) {
      switch (coding.strip()) {
        case "gzip", "x-gzip" -> channel.pipeline().addFirst(new JdkZlibDecoder(true, 0));
        case "deflate" -> channel.pipeline().addFirst(new JdkZlibDecoder(ZlibWrapper.ZLIB, 0));
        case "br" -> channel.pipeline().addFirst(new BrotliDecoder());
        case "zstd" -> channel.pipeline().addFirst(new ZstdDecoder());
        default -> {}
      }
    }
    return channel;
  }

  private static InputStream decode(String coding, InputStream coded) throws IOException {
    return switch (coding) {
      case "gzip", "x-gzip" -> new GZIPInputStream(coded);
      case "deflate" -> new InflaterInputStream(coded);
      case "br" -> {
        Brotli4jLoader.ensureAvailability();
        yield new BrotliInputStream(coded);
      }
      case "zstd" -> new ZstdInputStreamNoFinalizer(coded);
      // Besides "identity", servers put words here that name no coding, such as "utf-8".
      default -> coded;
    };
  }
}
