package dev.bakeoff.kind.load.driver.grpc;

import dev.bakeoff.text.BadInput;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;

/** gRPC's framing: each message follows a flag for compression and its length in four bytes. */
public final class Messages {
  static final int PREFIX_BYTES = 5;
  static final List<String> COMPRESSIONS = List.of("gzip", "deflate");
  private static final int LARGEST_DECOMPRESSED = 1 << 30;

  /** What a check sees of one message. */
  interface View {
    byte[] of(ByteBuffer message) throws IOException;
  }

  private Messages() {}

  /** The body of a call. */
  public static byte[] framed(byte[] message) {
    return ByteBuffer.allocate(PREFIX_BYTES + message.length)
        .put((byte) 0)
        .putInt(message.length)
        .put(message)
        .array();
  }

  /** Views each of some whole messages. Those of a stream get a line each. */
  static InputStream read(byte[] framed, String compression, View view, boolean isStream)
      throws IOException {
    ByteArrayOutputStream seen = new ByteArrayOutputStream();
    for (ByteBuffer rest = ByteBuffer.wrap(framed); rest.hasRemaining(); ) {
      boolean isCompressed = rest.get() == 1;
      int length = rest.getInt();
      int start = rest.position();
      rest.position(start + length);
      seen.writeBytes(
          view.of(
              isCompressed
                  ? decompressed(new ByteArrayInputStream(framed, start, length), compression)
                  : rest.slice(start, length)));
      if (isStream) {
        seen.write('\n');
      }
    }
    return new ByteArrayInputStream(seen.toByteArray());
  }

  private static ByteBuffer decompressed(InputStream message, String compression)
      throws IOException {
    try (InputStream in =
        compression.equals("gzip")
            ? new GZIPInputStream(message)
            : new InflaterInputStream(message)) {
      byte[] bytes = in.readNBytes(LARGEST_DECOMPRESSED);
      if (in.read() >= 0) {
        throw new BadInput("a message over 1 GiB is too large to check");
      }
      return ByteBuffer.wrap(bytes);
    } catch (IOException e) {
      throw new IOException("a message is not " + compression + ", as its grpc-encoding says", e);
    }
  }
}
