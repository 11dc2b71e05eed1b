package dev.bakeoff.kind.format.codec;

import dev.bakeoff.api.Codec;
import org.jspecify.annotations.Nullable;

/** A codec whose library has objects of its own, so that decoding takes two steps. */
public interface ObjectCodec extends Codec {
  /** Builds the library's objects from bytes. This is timed as {@code parse_time}. */
  @Nullable Object parse(byte[] bytes) throws Exception;

  /** Rebuilds the tree from what {@link #parse} returned. */
  @Nullable Object unpack(@Nullable Object parsed) throws Exception;

  @Override
  default @Nullable Object decode(byte[] bytes) throws Exception {
    return unpack(parse(bytes));
  }
}
