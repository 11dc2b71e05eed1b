package dev.bakeoff.kind.format.schema;

import dev.bakeoff.mapping.Field;
import dev.bakeoff.mapping.Type;
import dev.bakeoff.mapping.Type.Struct;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaFormatter;
import org.apache.avro.generic.GenericData;
import org.jspecify.annotations.Nullable;

/**
 * Translates the schema to Avro. A choice becomes a union, and a field that may be unset becomes a
 * union with null.
 */
public final class AvroSchema {
  private AvroSchema() {}

  public static String text(Struct root) {
    return SchemaFormatter.format("json/pretty", of(root)) + "\n";
  }

  public static Schema of(Type type) {
    if (type instanceof Type.ListOf list) {
      return Schema.createArray(of(list.item()));
    }
    if (type instanceof Type.MapOf map) {
      return javaStrings(Schema.createMap(of(map.value())));
    }
    if (type instanceof Type.Whole whole) {
      if (whole.bits() > Long.SIZE) {
        throw whole.tooWide("Avro");
      }
      return Schema.create(whole.bits() <= Integer.SIZE ? Schema.Type.INT : Schema.Type.LONG);
    }
    if (type instanceof Struct struct) {
      return struct.isChoice()
          ? union(struct, struct.role() == Type.Role.NULLABLE_CHOICE)
          : Schema.createRecord(
              struct.name(),
              struct.remark(),
              null,
              false,
              struct.fields().stream().map(field -> field(struct, field)).toList());
    }
    return type == Type.Scalar.STRING
        ? javaStrings(Schema.create(Schema.Type.STRING))
        : Schema.create(type == Type.Scalar.BOOL ? Schema.Type.BOOLEAN : Schema.Type.DOUBLE);
  }

  /** Makes Avro's reader return Strings, as the tree needs, instead of its lazily decoded Utf8. */
  private static Schema javaStrings(Schema schema) {
    GenericData.setStringType(schema, GenericData.StringType.String);
    return schema;
  }

  private static Schema union(Struct choice, boolean withNull) {
    return Schema.createUnion(
        Stream.concat(
                Stream.of(Schema.create(Schema.Type.NULL)).filter(unused -> withNull),
                choice.fields().stream().map(field -> of(field.type())))
            .toList());
  }

  /**
   * Whether the field's value is wrapped in a record. That is needed for a key that can be either
   * null or missing, since an Avro union has only one null.
   */
  public static boolean isBoxed(Field field) {
    return field.absent() != Field.Absent.NEVER && field.holdsNull();
  }

  private static Schema.Field field(Struct owner, Field field) {
    String remark = field.remark(owner, field.name()).replace("unset", "null");
    String doc = remark.isEmpty() || remark.equals("null means null") ? null : remark;
    if (field.absent() == Field.Absent.NEVER) {
      return new Schema.Field(field.name(), of(field.type()), doc, avroDefault(field));
    }
    Schema schema;
    if (field.type() instanceof Struct choice && choice.isChoice()) {
      schema =
          isBoxed(field) ? orNull(of(Struct.wrapping(choice.name(), choice))) : union(choice, true);
    } else {
      schema = orNull(of(field.type()));
    }
    return new Schema.Field(field.name(), schema, doc, Schema.Field.NULL_DEFAULT_VALUE);
  }

  private static @Nullable Object avroDefault(Field field) {
    return field.type() instanceof Type.Whole whole
            && whole.bits() <= Integer.SIZE
            && field.usual() instanceof Long usual
        ? (Object) usual.intValue()
        : field.usual();
  }

  private static Schema orNull(Schema schema) {
    return Schema.createUnion(Schema.create(Schema.Type.NULL), schema);
  }
}
