package dev.bakeoff.format.worker;

import dev.bakeoff.api.Codec;
import dev.bakeoff.format.tree.CannotHold;
import dev.bakeoff.format.tree.Difference;
import dev.bakeoff.format.tree.Trees;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks that data comes back from a codec unchanged, and says where it does not. */
final class Trip {
  private final Codec codec;
  private final boolean builtIn;

  /** A codec changed the data without saying that it cannot hold it. */
  static final class Altered extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Altered(String message) {
      super(message);
    }
  }

  /** What a built-in codec gets wrong is a limit of its format or library, not a fault. */
  Trip(Codec codec, boolean builtIn) {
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
    } catch (Exception e) {
      if (e instanceof CannotHold
          || !(builtIn
              || e instanceof IllegalArgumentException
              || e instanceof UnsupportedOperationException)) {
        throw e;
      }
      throw new CannotHold(
          path.get() + culprit(message, e),
          String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
    }
    String difference = Difference.between(message, back);
    if (difference != null) {
      int colon = difference.indexOf(": ");
      throw builtIn
          ? new CannotHold(
              path.get() + difference.substring(0, colon), difference.substring(colon + 2))
          : new Altered(path.get() + difference);
    }
    return bytes;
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
    Codec bare = codec instanceof Pipeline pipeline ? pipeline.codec() : codec;
    try {
      bare.decode(bare.encode(bare.convert(part)));
      return false;
    } catch (Exception e) {
      return e.getClass().isInstance(refusal)
          || refusal.getClass().isInstance(e)
          || (refusal.getCause() != null && refusal.getCause().getClass().isInstance(e));
    }
  }
}
