package dev.bakeoff.function.jvm;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Copies of the arrays and collections among a snippet's variables, at one moment. */
final class Inputs {
  private static final int COPIED_LEVELS = 3;

  private final Map<String, @Nullable Object> copies = new LinkedHashMap<>();

  Inputs(Class<?> snippet) throws IllegalAccessException {
    for (Field variable : snippet.getDeclaredFields()) {
      variable.setAccessible(true);
      Object copy = copy(variable.get(null), 0);
      if (copy != null && copy.getClass().isArray()) {
        copies.put(variable.getName(), copy);
      }
    }
  }

  /** A container becomes an array. Any other object stands for itself. */
  private static @Nullable Object copy(@Nullable Object value, int depth) {
    if (value == null || depth == COPIED_LEVELS) {
      return value;
    }
    if (value instanceof Map<?, ?> map) {
      return new Object[] {map.keySet().toArray(), copy(map.values(), depth)};
    }
    Object array = value instanceof Collection<?> items ? items.toArray() : value;
    if (array instanceof Object[] items) {
      return Arrays.stream(items).map(item -> copy(item, depth + 1)).toArray();
    }
    if (!array.getClass().isArray()) {
      return value;
    }
    Object primitives =
        Array.newInstance(array.getClass().getComponentType(), Array.getLength(array));
    System.arraycopy(array, 0, primitives, 0, Array.getLength(array));
    return primitives;
  }

  /** A variable that a call changed, and that {@code --each} then left as it was; or else empty. */
  String firstStale(Inputs afterCall, Inputs renewed) {
    return copies.keySet().stream()
        .filter(name -> !agree(afterCall, name) && afterCall.agree(renewed, name))
        .findFirst()
        .orElse("");
  }

  private boolean agree(Inputs other, String name) {
    return Objects.deepEquals(copies.get(name), other.copies.get(name));
  }
}
