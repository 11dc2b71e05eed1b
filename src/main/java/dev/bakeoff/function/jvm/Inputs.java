package dev.bakeoff.function.jvm;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Shallow copies of the arrays and collections among a snippet's variables, at one moment. */
final class Inputs {
  private final Map<String, Object> copies = new LinkedHashMap<>();

  Inputs(Class<?> snippet) throws IllegalAccessException {
    for (Field variable : snippet.getDeclaredFields()) {
      variable.setAccessible(true);
      Object value = variable.get(null);
      if (value instanceof Map<?, ?> map) {
        copies.put(
            variable.getName(), new Object[] {map.keySet().toArray(), map.values().toArray()});
      } else if (value instanceof Collection<?> items) {
        copies.put(variable.getName(), items.toArray());
      } else if (value != null && value.getClass().isArray()) {
        int length = Array.getLength(value);
        Object copy = Array.newInstance(value.getClass().getComponentType(), length);
        System.arraycopy(value, 0, copy, 0, length);
        copies.put(variable.getName(), copy);
      }
    }
  }

  @Nullable String firstChangedIn(Inputs later) {
    return copies.keySet().stream()
        .filter(name -> !Objects.deepEquals(copies.get(name), later.copies.get(name)))
        .findFirst()
        .orElse(null);
  }
}
