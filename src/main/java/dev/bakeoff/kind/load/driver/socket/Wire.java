package dev.bakeoff.kind.load.driver.socket;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bakeoff.kind.load.driver.Request;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Bytes that are encoded once and then written again and again, without copying. */
public final class Wire {
  private static final int LARGEST_COPIED = 1 << 16;

  private Wire() {}

  public static ByteBuf ascii(String text) {
    return Unpooled.wrappedBuffer(text.getBytes(ISO_8859_1));
  }

  /** Joins a request's parts. One that is sent only once is not worth memory outside the heap. */
  public static ByteBuf of(Request request, ByteBuf... parts) {
    return request.isReused()
        ? join(parts)
        : Unpooled.unreleasableBuffer(parts.length == 1 ? parts[0] : Unpooled.wrappedBuffer(parts));
  }

  /** Joins parts into a buffer that sockets can take as it is. A large body is shared. */
  public static ByteBuf join(ByteBuf... parts) {
    int length = Arrays.stream(parts).mapToInt(ByteBuf::readableBytes).sum();
    if (length > LARGEST_COPIED && parts.length > 1) {
      return Unpooled.unreleasableBuffer(
          Unpooled.wrappedBuffer(
              Arrays.stream(parts)
                  .map(part -> part.isDirect() ? part.duplicate() : join(part))
                  .toArray(ByteBuf[]::new)));
    }
    ByteBuf joined = Unpooled.wrappedBuffer(ByteBuffer.allocateDirect(length)).clear();
    Arrays.stream(parts).forEach(part -> joined.writeBytes(part.duplicate()));
    return Unpooled.unreleasableBuffer(joined);
  }
}
