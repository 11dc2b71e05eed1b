package dev.bakeoff.api;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The keys of one mapping in a study file. It is immutable, and keeps their order. */
final class Keys {
  static final Keys NONE = new Keys(Map.of());

  private final Map<String, Object> values;

  private Keys(Map<String, Object> values) {
    this.values = values;
  }

  boolean has(String key) {
    return values.containsKey(key);
  }

  Keys with(String key, Object value) {
    Map<String, Object> more = new LinkedHashMap<>(values);
    more.put(requireNonNull(key), requireNonNull(value));
    return new Keys(more);
  }

  /** Sets a flag's key, which is on if it has no values. */
  Keys withOption(String flag, Object... given) {
    List<String> texts = Stream.of(given).map(Keys::text).toList();
    Object value = texts.size() > 1 ? texts : texts.stream().findFirst().orElse("true");
    return with(flag.replaceFirst("^--", ""), value);
  }

  /** Adds {@code [NAME=]VALUE} to a flag's list, in place of any earlier value of that name. */
  Keys withEntry(String flag, String entry) {
    Object earlier = values.getOrDefault(flag, List.of());
    Stream<String> others =
        (earlier instanceof List<?> list ? list.stream() : Stream.of(earlier))
            .map(Object::toString)
            .filter(other -> !nameOf(other).equals(nameOf(entry)));
    return with(flag, Stream.concat(others, Stream.of(entry)).toList());
  }

  private static String nameOf(String entry) {
    return entry.substring(0, entry.lastIndexOf('=') + 1);
  }

  /** Adds to the mapping under {@code key}, in which a name must not come twice. */
  Keys withMember(String key, String name, Object value) {
    Keys members = (Keys) values.getOrDefault(key, NONE);
    if (members.has(name)) {
      throw new BadStudyException(name + " is given twice among the " + key);
    }
    return with(key, members.with(name, value));
  }

  static String text(Object value) {
    return value instanceof Duration time
        ? BigDecimal.valueOf(time.toNanos(), 9).stripTrailingZeros().toPlainString() + "s"
        : value.toString();
  }

  Map<String, Object> toMap() {
    Map<String, Object> map = new LinkedHashMap<>(values);
    map.replaceAll((key, value) -> value instanceof Keys inner ? inner.toMap() : value);
    return map;
  }
}
