package dev.bakeoff.api;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;

/**
 * One object of the summary's JSON. Nothing changes it, so the results that read it are immutable.
 */
record Fields(Map<?, ?> map) {
  Optional<String> optionalText(String key) {
    return Optional.ofNullable(map.get(key)).map(Object::toString);
  }

  String text(String key) {
    return optionalText(key).orElseThrow();
  }

  <E extends Enum<E>> E word(String key, Class<E> type) {
    return Enum.valueOf(type, text(key).toUpperCase(Locale.ROOT));
  }

  OptionalDouble optionalNumber(String key) {
    return map.get(key) instanceof Number number
        ? OptionalDouble.of(number.doubleValue())
        : OptionalDouble.empty();
  }

  double number(String key) {
    return optionalNumber(key).orElseThrow();
  }

  Optional<Interval> interval() {
    return map.get("low") == null || map.get("high") == null
        ? Optional.empty()
        : Optional.of(new Interval(number("low"), number("high")));
  }

  Optional<Fields> object(String key) {
    return Optional.ofNullable((Map<?, ?>) map.get(key)).map(Fields::new);
  }

  <T> List<T> list(String key, Function<Fields, T> wrap) {
    return ((List<?>) requireNonNull(map.get(key)))
        .stream().map(item -> wrap.apply(new Fields((Map<?, ?>) item))).toList();
  }

  <T> Map<String, T> members(String key, Function<Object, T> wrap) {
    Map<String, T> members = new LinkedHashMap<>();
    object(key)
        .orElseThrow()
        .map
        .forEach((name, value) -> members.put(name.toString(), wrap.apply(value)));
    return Collections.unmodifiableMap(members);
  }
}
