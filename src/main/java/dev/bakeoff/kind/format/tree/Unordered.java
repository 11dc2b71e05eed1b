package dev.bakeoff.kind.format.tree;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A decoded set: a list whose order says nothing, and which {@link Difference} ignores. */
public final class Unordered extends ArrayList<@Nullable Object> {
  private static final long serialVersionUID = 1L;

  public Unordered(int capacity) {
    super(capacity);
  }

  /** The items in an order that depends on their values alone. */
  static List<?> sorted(List<?> items) {
    return items.stream().sorted(Comparator.comparing(Unordered::spelling)).toList();
  }

  private static String spelling(@Nullable Object node) {
    if (node instanceof Map<?, ?> members) {
      return members.entrySet().stream()
          .map(member -> member.getKey() + ":" + spelling(member.getValue()))
          .sorted()
          .collect(joining(",", "{", "}"));
    }
    return node instanceof List<?> items
        ? items.stream().map(Unordered::spelling).sorted().collect(joining(",", "[", "]"))
        : String.valueOf(node);
  }
}
