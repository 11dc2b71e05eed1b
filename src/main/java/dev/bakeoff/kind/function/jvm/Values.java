package dev.bakeoff.kind.function.jvm;

import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.Spliterator;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import java.util.stream.BaseStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a result as JSON in which equal values are equal text; docs/functions.md has the rules. It
 * throws {@link IllegalArgumentException} for one that cannot be compared.
 */
final class Values {
  private static final int LAZY_LEVELS = 3;
  private static final int DEEPEST = 200;
  private static final int LONGEST_NUMBER_BITS = 2000;

  private static final Pattern IDENTITY = Pattern.compile("@\\p{XDigit}{4,8}(?![\\w.])");

  private long left;

  Values(long mostValues) {
    left = mostValues;
  }

  /** What a result or an item of it is, if its work is still to be done. */
  static @Nullable String lazyKind(@Nullable Object value) {
    return lazyKind(value, 0);
  }

  private static @Nullable String lazyKind(@Nullable Object value, int depth) {
    if (value instanceof BaseStream) {
      return "Stream";
    }
    if (value instanceof Future<?> future && !future.isDone()) {
      return "Future";
    }
    if (value instanceof Iterator || value instanceof Spliterator) {
      return "Iterator";
    }
    return depth == LAZY_LEVELS
        ? null
        : itemsOf(value).stream()
            .map(item -> lazyKind(item, depth + 1))
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
  }

  private static Collection<?> itemsOf(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.values();
    }
    if (value instanceof Object[] array) {
      return Arrays.asList(array);
    }
    if (value instanceof Optional<?> optional) {
      return optional.stream().toList();
    }
    return value instanceof Collection<?> items ? items : List.of();
  }

  String text(@Nullable Object value, int depth) throws ReflectiveOperationException {
    if (--left < 0) {
      throw new IllegalArgumentException("it holds too many values");
    }
    if (depth > DEEPEST) {
      throw new IllegalArgumentException("it contains itself, or is nested too deeply");
    }
    if (value == null || value instanceof Boolean) {
      return String.valueOf(value);
    }
    if (value instanceof CharSequence || value instanceof Character || value instanceof Enum) {
      return quote(value.toString());
    }
    if (value instanceof Number number && isOfTheJdk(value.getClass())) {
      return number(number);
    }
    if (value instanceof byte[] bytes) {
      return quote("bytes " + HexFormat.of().formatHex(bytes));
    }
    if (value instanceof ByteArrayOutputStream bytes) {
      return text(bytes.toByteArray(), depth);
    }
    if (value instanceof ByteBuffer buffer) {
      byte[] bytes = new byte[buffer.remaining()];
      buffer.duplicate().get(bytes);
      return text(bytes, depth);
    }
    return container(value, depth + 1);
  }

  private String container(Object value, int depth) throws ReflectiveOperationException {
    if (value instanceof Optional<?> optional) {
      return text(optional.orElse(null), depth);
    }
    if (value instanceof OptionalInt
        || value instanceof OptionalLong
        || value instanceof OptionalDouble) {
      BaseStream<?, ?> stream =
          (BaseStream<?, ?>) value.getClass().getMethod("stream").invoke(value);
      Iterator<?> content = stream.iterator();
      return text(content.hasNext() ? content.next() : null, depth);
    }
    if (value instanceof AtomicReference<?> reference) {
      return text(reference.get(), depth);
    }
    if (value instanceof Map.Entry<?, ?> entry) {
      return text(Arrays.asList(entry.getKey(), entry.getValue()), depth);
    }
    if (value instanceof Map<?, ?> map) {
      return members(map, depth);
    }
    if (!(value instanceof Collection) && !value.getClass().isArray()) {
      return object(value, depth);
    }
    Object array = value instanceof Collection<?> collection ? collection.toArray() : value;
    List<String> items = new ArrayList<>();
    for (int i = 0; i < Array.getLength(array); i++) {
      items.add(text(Array.get(array, i), depth));
    }
    return value instanceof Set
        ? items.stream().sorted().collect(joining(",", "{\"set\":[", "]}"))
        : "[" + String.join(",", items) + "]";
  }

  private String members(Map<?, ?> map, int depth) throws ReflectiveOperationException {
    List<String> members = new ArrayList<>();
    for (Map.Entry<?, ?> member : map.entrySet()) {
      String key = text(member.getKey(), depth);
      members.add((key.startsWith("\"") ? key : quote(key)) + ":" + text(member.getValue(), depth));
    }
    return members.stream().sorted().collect(joining(",", "{", "}"));
  }

  /** The JDK's fields are closed to reflection, so its objects go by their text. */
  private String object(Object value, int depth) throws ReflectiveOperationException {
    Map<String, @Nullable Object> fields = new HashMap<>();
    for (Class<?> type = value.getClass(); !isOfTheJdk(type); type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0
            && !field.isSynthetic()) {
          field.setAccessible(true);
          fields.put(field.getName(), field.get(value));
        }
      }
    }
    if (!fields.isEmpty()) {
      return members(fields, depth);
    }
    if (IDENTITY.matcher(value.toString()).find() || lazyKind(value) != null) {
      throw new IllegalArgumentException(
          "a " + value.getClass().getName() + " does not show its value");
    }
    return quote(value.toString());
  }

  static boolean isOfTheJdk(Class<?> type) {
    return type.getModule().isNamed();
  }

  private static String number(Number number) {
    if (number instanceof BigInteger big && big.abs().bitLength() > LONGEST_NUMBER_BITS) {
      return quote((big.signum() < 0 ? "-0x" : "0x") + big.abs().toString(16));
    }
    if (!(number instanceof Double || number instanceof Float)) {
      return number.toString();
    }
    double value = number.doubleValue();
    if (!Double.isFinite(value)) {
      return quote(Double.toString(value));
    }
    BigDecimal exact = new BigDecimal(value);
    // Before Java 19, Double.toString does not always give the shortest digits, as others do.
    for (int digits = 15; value != Math.rint(value); digits++) {
      BigDecimal rounded = exact.round(new MathContext(digits));
      if (rounded.doubleValue() == value) {
        return rounded.stripTrailingZeros().toString();
      }
    }
    return exact.toPlainString();
  }

  static String quote(@Nullable String text) {
    if (text == null) {
      return "null";
    }
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c > '~' || c == '"' || c == '\\') {
        quoted.append('\\').append('u').append(HexFormat.of().toHexDigits(c));
      } else {
        quoted.append(c);
      }
    }
    return quoted.append('"').toString();
  }
}
