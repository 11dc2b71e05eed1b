package dev.bakeoff.kind.format.codec;

import dev.bakeoff.mapping.Trees;
import dev.bakeoff.mapping.Values;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A kind of value that a built-in codec is known not to hold. An error that no limit explains is
 * reported as a failure, so that a bug is never mistaken for a limit of the format.
 */
public enum Limit {
  HALF_SURROGATE(Values.NOT_UTF8, value -> value instanceof String text && !Values.fitsUtf8(text)),
  NOT_FINITE(
      "is not a number in JSON",
      value -> value instanceof Double number && !Double.isFinite(number)),
  OVER_64_BITS(
      "does not fit in 64 bits",
      value ->
          value instanceof BigInteger number
              && (number.signum() < 0 || number.bitLength() > Long.SIZE)),
  BYTE_ORDER_MARK(
      "starts with U+FEFF, which is dropped at the start of a document",
      value -> value instanceof String text && text.startsWith("\uFEFF")),
  TYPE_KEY("is taken for the name of a class", "@type"::equals);

  private final String reason;

  @SuppressWarnings("ImmutableEnumChecker") // The tests above keep no state.
  private final Predicate<@Nullable Object> test;

  /** A value that a codec cannot hold: its path from the node that was searched, and the reason. */
  public record Met(String path, String reason) {
    private Met under(String step) {
      return new Met(step + path, reason);
    }
  }

  Limit(String reason, Predicate<@Nullable Object> test) {
    this.reason = reason;
    this.test = test;
  }

  /** The first key or value in the tree that meets one of the limits. */
  public static Optional<Met> firstMet(Set<Limit> limits, @Nullable Object node) {
    if (node instanceof Map) {
      for (Map.Entry<String, @Nullable Object> member : Trees.map(node).entrySet()) {
        Optional<Met> met =
            firstMet(limits, member.getKey()).or(() -> firstMet(limits, member.getValue()));
        if (met.isPresent()) {
          return Optional.of(met.get().under(Trees.step(member.getKey())));
        }
      }
    } else if (node instanceof List<?> items) {
      for (int i = 0; i < items.size(); i++) {
        Optional<Met> met = firstMet(limits, items.get(i));
        if (met.isPresent()) {
          return Optional.of(met.get().under("[" + i + "]"));
        }
      }
    }
    return limits.stream()
        .filter(limit -> limit.test.test(node))
        .findFirst()
        .map(limit -> new Met("", Trees.show(node) + " " + limit.reason));
  }
}
