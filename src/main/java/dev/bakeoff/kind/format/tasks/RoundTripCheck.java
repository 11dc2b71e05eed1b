package dev.bakeoff.kind.format.tasks;

import dev.bakeoff.api.Codec;
import dev.bakeoff.kind.format.codec.Codecs;
import dev.bakeoff.kind.format.codec.Limit;
import dev.bakeoff.kind.format.tree.Difference;
import dev.bakeoff.mapping.CannotHold;
import dev.bakeoff.mapping.Trees;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks that data comes back from a codec unchanged, and says where it does not. */
final class RoundTripCheck {
  private final Codec codec;
  private final Codecs.@Nullable BuiltIn builtIn;

  /** A codec changed the data without saying that it cannot hold it. */
  static final class Altered extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Altered(String message) {
      super(message);
    }
  }

  /** {@code builtIn} is the codec's entry in the table, or null if it is a user's. */
  RoundTripCheck(Codec codec, Codecs.@Nullable BuiltIn builtIn) {
    this.codec = codec;
    this.builtIn = builtIn;
  }

  /** Returns the encoded message. {@code path} is asked for only if something is wrong. */
  byte[] check(@Nullable Object message, Supplier<String> path) throws Exception {
    byte[] bytes;
    Object back;
    try {
      bytes = codec.encode(codec.convert(message));
      back = codec.decode(bytes);
    } catch (CannotHold e) {
      throw e;
    } catch (Exception e) {
      if (builtIn != null) {
        requireWithinLimits(builtIn, message, path);
      } else if (e instanceof IllegalArgumentException
          || e instanceof UnsupportedOperationException) {
        throw new CannotHold(
            path.get() + culprit(message, e),
            String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
      }
      throw e;
    }
    String difference = Difference.between(message, back);
    if (difference != null) {
      throw changed(message, path, difference);
    }
    return bytes;
  }

  private RuntimeException changed(
      @Nullable Object message, Supplier<String> path, String difference) {
    if (builtIn == null) {
      return new Altered(path.get() + difference);
    }
    if (!builtIn.walksTree() && libraryAloneChanges(message)) {
      int colon = difference.indexOf(": ");
      return new CannotHold(
          path.get() + difference.substring(0, colon), difference.substring(colon + 2));
    }
    requireWithinLimits(builtIn, message, path);
    return new IllegalStateException(
        "a bug in Bakeoff changed the data: " + path.get() + difference);
  }

  private static void requireWithinLimits(
      Codecs.BuiltIn entry, @Nullable Object message, Supplier<String> path) {
    Optional<Limit.Met> met = Limit.firstMet(entry.limits(), message);
    if (met.isPresent()) {
      throw new CannotHold(path.get() + met.get().path(), met.get().reason());
    }
  }

  /** Whether the change is still there without Bakeoff's layouts and compressors. */
  private boolean libraryAloneChanges(@Nullable Object message) {
    try {
      return Difference.between(message, bareRoundTrip(message)) != null;
    } catch (Exception e) {
      return true;
    }
  }

  private @Nullable Object bareRoundTrip(@Nullable Object part) throws Exception {
    Codec bare = codec instanceof Pipeline pipeline ? pipeline.codec() : codec;
    return bare.decode(bare.encode(bare.convert(part)));
  }

  /** The path to the smallest part that is refused in the same way on its own. */
  private String culprit(@Nullable Object node, Exception refusal) {
    if (node instanceof Map<?, ?> members) {
      for (Map.Entry<?, ?> member : members.entrySet()) {
        if (refuses(member.getValue(), refusal)) {
          return Trees.step(String.valueOf(member.getKey())) + culprit(member.getValue(), refusal);
        }
      }
    } else if (node instanceof List<?> items) {
      for (int i = 0; i < items.size(); i++) {
        if (refuses(items.get(i), refusal)) {
          return "[" + i + "]" + culprit(items.get(i), refusal);
        }
      }
    }
    return "";
  }

  private boolean refuses(@Nullable Object part, Exception refusal) {
    try {
      bareRoundTrip(part);
      return false;
    } catch (Exception e) {
      return e.getClass().isInstance(refusal)
          || refusal.getClass().isInstance(e)
          || (refusal.getCause() != null && refusal.getCause().getClass().isInstance(e));
    }
  }
}
