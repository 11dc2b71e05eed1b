package dev.bakeoff.kind.format.schema;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells objects whose keys are data, which become maps, from those whose keys are fields. */
final class KeyedById {
  static final int MOST_FIELDS = 1000;
  private static final int MOST_RARE_FIELDS = 200;
  private static final Pattern NUMBER_OR_HASH =
      Pattern.compile("(?=.*\\d)(?:[-\\d.:/ TZ]+|[-\\p{XDigit}]{8,})");
  private static final Pattern MAY_BE_ID = Pattern.compile(".*[\\d@/].*");

  private KeyedById() {}

  /** {@code columns} has the values under each key, over {@code objects} objects. */
  static boolean test(Map<String, List<@Nullable Object>> columns, int objects) {
    int keys = columns.size();
    long entries = columns.values().stream().mapToLong(List::size).sum();
    boolean keysRecur = entries >= 2L * keys;
    if (keys > MOST_FIELDS) {
      return true;
    }
    if (keys < 2 || (keysRecur && 2 * entries >= (long) objects * keys)) {
      return false;
    }
    if (keys > MOST_RARE_FIELDS
        || allMatch(columns, NUMBER_OR_HASH)
        || (keys >= 8 && allMatch(columns, MAY_BE_ID))) {
      return true;
    }
    if (keysRecur || keys < 16) {
      return false;
    }
    // There are many keys and they seldom recur. That means a map if they are spread over many
    // objects, or if all their values are records of one shape.
    return objects >= 8
        || columns.values().stream()
                .map(
                    values ->
                        values.get(0) instanceof Map<?, ?> record ? record.keySet() : values.get(0))
                .distinct()
                .count()
            <= 2;
  }

  private static boolean allMatch(Map<String, ?> columns, Pattern pattern) {
    return columns.keySet().stream().allMatch(key -> pattern.matcher(key).matches());
  }
}
