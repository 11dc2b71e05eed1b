package dev.bakeoff.kind.format.binding;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.kind.format.schema.AvroUnions;
import dev.bakeoff.mapping.Misfit;
import dev.bakeoff.mapping.Trees;
import dev.bakeoff.mapping.Values;
import dev.bakeoff.text.Words;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.IndexedRecord;
import org.jspecify.annotations.Nullable;

/**
 * Fits data to an Avro schema by Avro's JSON encoding, though a union's value need not name its
 * branch. The result has every field, and a union's value as {@link AvroUnions} describes.
 */
final class AvroFit {
  private final ByteFields bytes;

  AvroFit(ByteFields bytes) {
    this.bytes = bytes;
  }

  @Nullable Object value(Schema schema, @Nullable Object given) {
    Object value =
        schema.getLogicalType() == null ? given : AvroLogicalTypes.raw(schema, given, bytes);
    return switch (schema.getType()) {
      case NULL -> nothing(value);
      case BOOLEAN -> Values.flag(value);
      case INT -> Values.integer(value, Integer.SIZE, true, "int");
      case LONG -> Values.integer(value, Long.SIZE, true, "long");
      case FLOAT -> Values.single(value);
      case DOUBLE -> Values.real(value);
      case STRING -> Values.text(value);
      case BYTES -> value instanceof byte[] stored ? Trees.ofBytes(stored) : bytes.read(value);
      case FIXED ->
          ofFixedSize(
              schema,
              value instanceof byte[] stored
                  ? Trees.ofBytes(stored)
                  : bytes.decode(Values.text(value)),
              given);
      case ENUM -> symbol(schema, value);
      case ARRAY -> Values.list(value, item -> value(schema.getElementType(), item));
      case MAP -> Values.map(value, Values::text, member -> value(schema.getValueType(), member));
      case UNION -> union(schema, value);
      case RECORD -> record(schema, value);
    };
  }

  private static @Nullable Object nothing(@Nullable Object value) {
    if (value != null) {
      throw Misfit.notA(value, "null");
    }
    return null;
  }

  private String ofFixedSize(Schema schema, String held, @Nullable Object given) {
    if (held.length() != schema.getFixedSize()) {
      throw Misfit.notA(
          given,
          Words.count(schema.getFixedSize(), "byte")
              + " long, as "
              + schema.getName()
              + " is"
              + bytes.hint(given));
    }
    return held;
  }

  private static String symbol(Schema schema, @Nullable Object value) {
    if (!(value instanceof String name) || !schema.hasEnumSymbol(name)) {
      throw Misfit.notA(value, "a value of the enum " + schema.getName());
    }
    return name;
  }

  private Object record(Schema schema, @Nullable Object value) {
    Map<String, @Nullable Object> given = Values.object(value, schema.getName());
    for (String key : given.keySet()) {
      if (schema.getField(key) == null) {
        throw Misfit.noField(
            key, schema.getName(), schema.getFields().stream().map(Schema.Field::name).toList());
      }
    }
    Map<String, @Nullable Object> fitted = new LinkedHashMap<>();
    for (Schema.Field field : schema.getFields()) {
      String key = field.name();
      if (given.containsKey(key)) {
        fitted.put(key, bytes.field(key, given.get(key), each -> value(field.schema(), each)));
      } else if (field.hasDefaultValue()) {
        fitted.put(key, preset(field.schema(), GenericData.get().getDefaultValue(field)));
      } else {
        throw Misfit.missing(key, schema.getName());
      }
    }
    return fitted;
  }

  /** A default, from the datum that Avro has made of it. */
  private static @Nullable Object preset(Schema schema, @Nullable Object datum) {
    if (datum == null) {
      return null;
    }
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    return switch (schema.getType()) {
      case INT -> Trees.number(datum).longValue();
      case FLOAT -> Trees.number(datum).doubleValue();
      case STRING, ENUM -> datum.toString();
      case BYTES -> Trees.ofBytes((ByteBuffer) datum);
      case FIXED -> Trees.ofBytes(((GenericFixed) datum).bytes());
      case ARRAY -> Values.list(datum, item -> preset(schema.getElementType(), item));
      case MAP -> {
        ((Map<?, ?>) datum)
            .forEach(
                (key, each) -> members.put(key.toString(), preset(schema.getValueType(), each)));
        yield members;
      }
      case RECORD -> {
        schema
            .getFields()
            .forEach(
                field ->
                    members.put(
                        field.name(),
                        preset(field.schema(), ((IndexedRecord) datum).get(field.pos()))));
        yield members;
      }
      case UNION -> {
        int index = GenericData.get().resolveUnion(schema, datum);
        yield inBranch(schema, index, preset(schema.getTypes().get(index), datum));
      }
      default -> datum;
    };
  }

  private @Nullable Object union(Schema union, @Nullable Object value) {
    List<Schema> branches = union.getTypes();
    if (value instanceof Map<?, ?> named && named.size() == 1) {
      String name = String.valueOf(named.keySet().iterator().next());
      Integer index = union.getIndexNamed(name);
      // An object such as {"string": "a"} names its branch, unless it fits a branch as it is.
      if (index != null) {
        try {
          return firstBranch(union, value);
        } catch (Misfit e) {
          return inBranch(
              union,
              index,
              Values.member(name, named.get(name), each -> value(branches.get(index), each)));
        }
      }
    }
    return firstBranch(union, value);
  }

  /** Integer branches come first for an integer, so that it is not made a double without need. */
  private @Nullable Object firstBranch(Schema union, @Nullable Object value) {
    List<Schema> branches = new ArrayList<>(union.getTypes());
    branches.sort(Comparator.comparing(branch -> isReal(branch) != (value instanceof Double)));
    Misfit nearest = null;
    for (Schema branch : branches) {
      try {
        return inBranch(union, union.getIndexNamed(branch.getFullName()), value(branch, value));
      } catch (Misfit e) {
        boolean sameKind =
            AvroUnions.kindOf(branch).isInstance(value)
                || (value != null && branch.getLogicalType() != null);
        if (sameKind && (nearest == null || e.depth() > nearest.depth())) {
          nearest = e;
        }
      }
    }
    throw nearest != null
        ? nearest
        : Misfit.notA(
            value,
            "one of " + union.getTypes().stream().map(Schema::getName).collect(joining(", ")));
  }

  private static boolean isReal(Schema schema) {
    return schema.getType() == Schema.Type.FLOAT || schema.getType() == Schema.Type.DOUBLE;
  }

  private static @Nullable Object inBranch(Schema union, int index, @Nullable Object fitted) {
    return fitted != null && AvroUnions.needsIndex(union) ? List.of((long) index, fitted) : fitted;
  }
}
