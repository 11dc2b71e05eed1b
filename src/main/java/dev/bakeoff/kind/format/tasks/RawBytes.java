package dev.bakeoff.kind.format.tasks;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.api.Codec;
import org.jspecify.annotations.Nullable;

/** The codec of a study of compressors alone, whose one message is bytes already. */
final class RawBytes implements Codec {
  @Override
  public byte[] encode(@Nullable Object value) {
    return (byte[]) requireNonNull(value);
  }

  @Override
  public Object decode(byte[] bytes) {
    return bytes;
  }
}
