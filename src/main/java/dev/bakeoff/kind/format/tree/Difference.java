package dev.bakeoff.kind.format.tree;

import dev.bakeoff.mapping.Trees;
import dev.bakeoff.text.Words;
import java.math.BigDecimal;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Compares trees: numbers by value, and keys in any order. */
public final class Difference {
  private Difference() {}

  /** The path of the first difference and what happened there, or null if there is none. */
  public static @Nullable String between(@Nullable Object sent, @Nullable Object back) {
    if (sent instanceof Number one && back instanceof Number other && sameNumber(one, other)) {
      return null;
    }
    if (sent instanceof Map<?, ?> members && back instanceof Map<?, ?> returned) {
      return betweenObjects(members, returned);
    }
    if (sent instanceof List<?> items && back instanceof Unordered set) {
      return between(Unordered.sorted(items), Unordered.sorted(set));
    }
    if (sent instanceof List<?> items && back instanceof List<?> returned) {
      if (items.size() != returned.size()) {
        return ": " + Words.count(items.size(), "item") + " came back as " + returned.size();
      }
      Iterator<?> next = returned.iterator();
      for (int i = 0; i < items.size(); i++) {
        String difference = between(items.get(i), next.next());
        if (difference != null) {
          return "[" + i + "]" + difference;
        }
      }
      return null;
    }
    return Objects.deepEquals(sent, back)
        ? null
        : ": " + Trees.show(sent) + " came back as " + Trees.show(back);
  }

  private static @Nullable String betweenObjects(Map<?, ?> members, Map<?, ?> returned) {
    for (Map.Entry<?, ?> member : members.entrySet()) {
      String difference =
          returned.containsKey(member.getKey())
              ? between(member.getValue(), returned.get(member.getKey()))
              : ": it did not come back";
      if (difference != null) {
        return Trees.step(String.valueOf(member.getKey())) + difference;
      }
    }
    return members.size() == returned.size() ? null : ": it came back with more keys";
  }

  private static boolean sameNumber(Number sent, Number back) {
    if (sent.equals(back)
        || (sent instanceof Long
            && back instanceof Integer
            && sent.longValue() == back.longValue())) {
      return true;
    }
    if (sent instanceof Double && back instanceof BigDecimal) {
      return sent.doubleValue() == back.doubleValue();
    }
    BigDecimal one = exactly(sent);
    BigDecimal other = exactly(back);
    return (one == null || other == null)
        ? Double.compare(sent.doubleValue(), back.doubleValue()) == 0
        : one.compareTo(other) == 0;
  }

  /** The number's exact value; null for NaN and the infinities, which have none. */
  private static @Nullable BigDecimal exactly(Number number) {
    if (number instanceof Double || number instanceof Float) {
      return Double.isFinite(number.doubleValue()) ? new BigDecimal(number.doubleValue()) : null;
    }
    return new BigDecimal(number.toString());
  }
}
