package dev.bakeoff.api;

import org.jspecify.annotations.Nullable;

/**
 * A way to turn data into bytes and back, for {@code bakeoff formats --codec-jar}. An
 * implementation is a public class with a public constructor that takes nothing.
 *
 * <p>The data is a tree of {@code Map<String, Object>}, {@code List<Object>}, {@code String},
 * {@code Long}, {@code BigInteger}, {@code Double}, {@code Boolean} and null, and must not be
 * changed. One thread makes all calls, so working buffers may be kept between them.
 *
 * <p>To say that it cannot hold some data, a codec throws {@link IllegalArgumentException} or
 * {@link UnsupportedOperationException}. Any other exception counts as a failure.
 */
public interface Codec {
  /** The name for {@code --codecs} and for reports. */
  default String name() {
    return getClass().getSimpleName();
  }

  /**
   * Builds the library's own objects from the tree, if it needs any. This is timed as {@code
   * convert_time}, and is part of {@code encode_time}.
   */
  default @Nullable Object convert(@Nullable Object tree) throws Exception {
    return tree;
  }

  /** Encodes what {@link #convert} returned, into a new array of exactly the right length. */
  byte[] encode(@Nullable Object value) throws Exception;

  /** Rebuilds the tree. Numbers may be of any {@link Number} class, and keys in any order. */
  @Nullable Object decode(byte[] bytes) throws Exception;
}
