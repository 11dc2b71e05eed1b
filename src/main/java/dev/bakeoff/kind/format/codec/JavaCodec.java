package dev.bakeoff.kind.format.codec;

import dev.bakeoff.api.Codec;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import org.jspecify.annotations.Nullable;

/** Java's built-in serialization. It only ever reads what it wrote. */
final class JavaCodec implements Codec {
  private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();

  @Override
  public byte[] encode(@Nullable Object value) throws IOException {
    buffer.reset();
    try (ObjectOutputStream out = new ObjectOutputStream(buffer)) {
      out.writeObject(value);
    }
    return buffer.toByteArray();
  }

  @Override
  public @Nullable Object decode(byte[] bytes) throws IOException, ClassNotFoundException {
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      return in.readObject();
    }
  }
}
