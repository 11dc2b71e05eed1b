package dev.bakeoff.kind.format.schema;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.mapping.Field;
import dev.bakeoff.mapping.Packing;
import dev.bakeoff.mapping.Trees;
import dev.bakeoff.mapping.Type;
import dev.bakeoff.mapping.Type.Role;
import dev.bakeoff.mapping.Type.Struct;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Infers a type from all the values that stand at one place in the data. */
public final class Inference {
  private static final String ROOT = "Root";
  private static final long EXACT_IN_DOUBLE = 1L << 53;
  private static final int MOST_CANDIDATES = 10_000;

  private final Names typeNames = Names.forTypes();
  private final boolean omitDefaults;

  private Inference(boolean omitDefaults) {
    this.omitDefaults = omitDefaults;
  }

  /** The struct named Root that holds each of these messages, which stand at {@code path}. */
  public static Struct of(List<@Nullable Object> messages, String path, boolean omitDefaults) {
    Type type = new Inference(omitDefaults).infer(messages, "", path);
    return type instanceof Struct struct && !struct.isChoice()
        ? new Struct(ROOT, struct.role(), struct.fields())
        : Struct.wrapping(ROOT, type);
  }

  private Type infer(List<@Nullable Object> values, String hint, String path) {
    Map<String, List<@Nullable Object>> kinds = new LinkedHashMap<>();
    boolean nullable = false;
    for (Object value : values) {
      if (value == null) {
        nullable = true;
      } else {
        kinds.computeIfAbsent(kindOf(value), kind -> new ArrayList<>()).add(value);
      }
    }
    List<@Nullable Object> integers = kinds.get("int");
    List<@Nullable Object> doubles = kinds.get("double");
    if (integers != null
        && doubles != null
        && integers.stream()
            .allMatch(
                value ->
                    value instanceof Long whole
                        && -EXACT_IN_DOUBLE <= whole
                        && whole <= EXACT_IN_DOUBLE)) {
      doubles.addAll(integers);
      kinds.remove("int");
    }
    if (kinds.size() <= 1 && !nullable) {
      return kinds.isEmpty()
          ? Type.Scalar.STRING
          : inferKind(kinds.keySet().iterator().next(), values, hint, path);
    }
    List<Field> choices = new ArrayList<>();
    kinds.forEach(
        (kind, ofKind) ->
            choices.add(
                new Field(
                    kind + "_value",
                    kind + "_value",
                    choices.size() + 1,
                    inferKind(kind, ofKind, hint, path),
                    Field.Absent.MISSING,
                    null)));
    return new Struct(
        typeNames.type(hint + " value"), nullable ? Role.NULLABLE_CHOICE : Role.CHOICE, choices);
  }

  private static String kindOf(Object value) {
    if (value instanceof Number) {
      return value instanceof Double ? "double" : "int";
    }
    return value instanceof String
        ? "string"
        : value instanceof Boolean ? "bool" : value instanceof List ? "list" : "object";
  }

  private Type inferKind(String kind, List<@Nullable Object> values, String hint, String path) {
    return switch (kind) {
      case "bool" -> Type.Scalar.BOOL;
      case "double" -> Type.Scalar.DOUBLE;
      case "string" -> Type.Scalar.STRING;
      case "int" -> whole(values, path);
      case "list" ->
          new Type.ListOf(
              infer(
                  flatten(values, Trees::list),
                  hint.endsWith("item") ? hint : hint + " item",
                  path + "[*]"));
      default -> object(values, hint, path);
    };
  }

  private static List<@Nullable Object> flatten(
      List<@Nullable Object> containers,
      Function<@Nullable Object, Collection<@Nullable Object>> contents) {
    List<@Nullable Object> all = new ArrayList<>();
    containers.forEach(container -> all.addAll(contents.apply(container)));
    return all;
  }

  private static Type whole(List<@Nullable Object> values, String path) {
    int bits = 0;
    boolean negative = false;
    Object widest = 0L;
    for (Object value : values) {
      long low = Trees.number(value).longValue();
      int needed =
          1
              + (value instanceof BigInteger big
                  ? big.bitLength()
                  : Long.SIZE - Long.numberOfLeadingZeros(low < 0 ? ~low : low));
      negative |= value instanceof BigInteger big ? big.signum() < 0 : low < 0;
      widest = needed > bits ? Trees.number(value) : widest;
      bits = Math.max(bits, needed);
    }
    Packing best = null;
    long fewest = Long.MAX_VALUE;
    for (Packing packing : Packing.values()) {
      long bytes =
          packing.holds(bits, negative)
              ? values.stream()
                  .mapToLong(value -> packing.size(Trees.number(value).longValue()))
                  .sum()
              : Long.MAX_VALUE;
      best = bytes < fewest ? packing : best;
      fewest = Math.min(fewest, bytes);
    }
    return new Type.Whole(bits, best, path, widest.toString());
  }

  private Type object(List<@Nullable Object> objects, String hint, String path) {
    Map<String, List<@Nullable Object>> columns = new LinkedHashMap<>();
    for (Object object : objects) {
      Trees.map(object)
          .forEach(
              (key, value) -> columns.computeIfAbsent(key, unused -> new ArrayList<>()).add(value));
      if (columns.size() > KeyedById.MOST_FIELDS) {
        break;
      }
    }
    if (KeyedById.test(columns, objects.size())) {
      return new Type.MapOf(
          infer(
              flatten(objects, object -> Trees.map(object).values()), hint + " item", path + ".*"));
    }
    String name = typeNames.type(hint);
    Names fieldNames = new Names();
    // Keys that are already valid identifiers are named first, so that they keep their names.
    Map<String, String> identifiers = new HashMap<>();
    columns.keySet().stream()
        .sorted(Comparator.comparing(key -> !key.matches("[A-Za-z]\\w*")))
        .forEachOrdered(key -> identifiers.put(key, fieldNames.field(key)));
    List<Field> fields = new ArrayList<>();
    columns.forEach(
        (key, values) -> {
          Field.Absent absent =
              values.size() < objects.size()
                  ? Field.Absent.MISSING
                  : values.removeIf(Objects::isNull) ? Field.Absent.NULL : Field.Absent.NEVER;
          Type type = infer(values, key, path + Trees.step(key));
          fields.add(
              new Field(
                  key,
                  requireNonNull(identifiers.get(key)),
                  fields.size() + 1,
                  type,
                  absent,
                  omitDefaults && absent == Field.Absent.NEVER ? usual(values, type) : null));
        });
    return new Struct(name, Role.RECORD, fields);
  }

  /**
   * The commonest value, if it is at least a quarter of them and every schema language can spell
   * it.
   */
  private static @Nullable Object usual(List<@Nullable Object> values, Type type) {
    Map<Object, Integer> counts = new LinkedHashMap<>();
    for (Object raw :
        type instanceof Type.Scalar || type instanceof Type.Whole ? values : List.of()) {
      Object value =
          type == Type.Scalar.DOUBLE ? Double.valueOf(Trees.number(raw).doubleValue()) : raw;
      if (counts.size() < MOST_CANDIDATES || counts.containsKey(value)) {
        counts.merge(value, 1, Integer::sum);
      }
    }
    return counts.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .filter(top -> top.getValue() > 1 && top.getValue() * 4L >= values.size())
        .map(Map.Entry::getKey)
        .filter(Inference::isSpellable)
        .orElse(null);
  }

  private static boolean isSpellable(Object value) {
    if (value instanceof String text) {
      return text.matches("[ -~&&[^\"'\\\\]]{0,200}");
    }
    return value instanceof Double
        ? value.toString().matches("(?!-0\\.0$)-?\\d+\\.\\d{1,8}")
        : !(value instanceof BigInteger);
  }
}
