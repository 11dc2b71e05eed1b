package dev.bakeoff.kind.format.codec;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.kind.format.tree.Unordered;
import dev.bakeoff.mapping.Trees;
import dev.bakeoff.mapping.Type;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Turns values of one type from the tree's form into a library's, and back. All that can be looked
 * up is looked up when it is made, so that the calls cost what hand-written ones would.
 */
record Mapping(UnaryOperator<Object> toLibrary, UnaryOperator<Object> toTree) {
  static final Mapping SAME = new Mapping(value -> value, value -> value);
  static final Mapping INT =
      new Mapping(
          value -> Trees.number(value).intValue(), value -> Trees.number(value).longValue());
  static final Mapping FLOAT =
      new Mapping(
          value -> Trees.number(value).floatValue(), value -> Trees.number(value).doubleValue());
  static final Mapping BYTE_BUFFER =
      new Mapping(
          value -> ByteBuffer.wrap(Trees.bytes(value)),
          value ->
              value instanceof byte[] bytes
                  ? Trees.ofBytes(bytes)
                  : Trees.ofBytes((ByteBuffer) value));

  /** For an enum: each key is the tree's value, and each value the library's. */
  static Mapping symbols(Map<Object, Object> symbols) {
    Map<Object, Object> back = new HashMap<>();
    symbols.forEach((inTree, inLibrary) -> back.put(inLibrary, inTree));
    return new Mapping(
        value -> requireNonNull(symbols.get(value)), value -> requireNonNull(back.get(value)));
  }

  /** A list of these. */
  Mapping list() {
    return new Mapping(
        value -> mapAll(value, toLibrary, ArrayList::new),
        value -> mapAll(value, toTree, ArrayList::new));
  }

  /** A set of these. */
  Mapping set() {
    return new Mapping(
        value -> mapAll(value, toLibrary, HashSet::new),
        value -> mapAll(value, toTree, Unordered::new));
  }

  /**
   * A map with these as its values. {@code keys} starts from the text that a key is in the tree.
   */
  Mapping map(Mapping keys) {
    return new Mapping(
        value -> mapEntries(value, keys.toLibrary, toLibrary),
        value -> mapEntries(value, keys.toTree, toTree));
  }

  /** These as the keys of a map, which are text in the tree. */
  Mapping asKeys(Type type) {
    return type == Type.Scalar.STRING
        ? this
        : new Mapping(
            key -> toLibrary.apply(type.parse((String) key)),
            key -> String.valueOf(toTree.apply(key)));
  }

  private static Object mapAll(
      Object items, UnaryOperator<Object> step, IntFunction<Collection<@Nullable Object>> create) {
    Collection<?> from = (Collection<?>) items;
    Collection<@Nullable Object> to = create.apply(from.size());
    for (Object item : from) {
      to.add(item == null ? null : step.apply(item));
    }
    return to;
  }

  private static Object mapEntries(
      Object entries, UnaryOperator<Object> key, UnaryOperator<Object> step) {
    Map<Object, @Nullable Object> to = new LinkedHashMap<>();
    ((Map<?, ?>) entries)
        .forEach(
            (name, value) -> to.put(key.apply(name), value == null ? null : step.apply(value)));
    return to;
  }
}
