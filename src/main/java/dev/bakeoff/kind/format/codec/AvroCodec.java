package dev.bakeoff.kind.format.codec;

import dev.bakeoff.kind.format.schema.AvroSchema;
import dev.bakeoff.mapping.Field;
import dev.bakeoff.mapping.Trees;
import dev.bakeoff.mapping.Type;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.IndexedRecord;
import org.jspecify.annotations.Nullable;

/** Avro through generic records, with an inferred schema. */
final class AvroCodec extends AvroBytes {
  private final Type.Struct root;

  AvroCodec(Type.Struct root) {
    super(AvroSchema.of(root), GenericData.get());
    this.root = root;
  }

  @Override
  public @Nullable Object convert(@Nullable Object tree) {
    return datum(root, schema, tree);
  }

  @Override
  public @Nullable Object unpack(@Nullable Object parsed) {
    return tree(root, parsed);
  }

  private static @Nullable Object datum(Type type, Schema schema, @Nullable Object value) {
    if (type instanceof Type.Struct struct) {
      return struct.isChoice() ? chosen(struct, schema, value) : record(struct, schema, value);
    }
    if (type instanceof Type.ListOf list) {
      return Trees.mapItems(value, item -> datum(list.item(), schema.getElementType(), item));
    }
    if (type instanceof Type.MapOf map) {
      return Trees.mapMembers(value, member -> datum(map.value(), schema.getValueType(), member));
    }
    if (schema.getType() == Schema.Type.INT) {
      return Trees.number(value).intValue();
    }
    return type == Type.Scalar.DOUBLE && !(value instanceof Double)
        ? (Object) Trees.number(value).doubleValue()
        : value;
  }

  private static @Nullable Object chosen(Type.Struct choice, Schema union, @Nullable Object value) {
    int nulls = union.getTypes().size() - choice.fields().size();
    for (Field field : choice.fields()) {
      if (choice.get(field, value) != null) {
        return datum(field.type(), union.getTypes().get(nulls + field.number() - 1), value);
      }
    }
    return null;
  }

  private static Object record(Type.Struct struct, Schema schema, @Nullable Object value) {
    IndexedRecord record = new GenericData.Record(schema);
    for (Schema.Field declared : schema.getFields()) {
      Field field = struct.fields().get(declared.pos());
      Object held = struct.get(field, value);
      if (held == null) {
        continue;
      }
      if (AvroSchema.isBoxed(field)) {
        IndexedRecord box = new GenericData.Record(declared.schema().getTypes().get(1));
        box.put(0, datum(field.type(), box.getSchema().getFields().get(0).schema(), held));
        record.put(declared.pos(), box);
      } else {
        boolean direct =
            field.absent() == Field.Absent.NEVER
                || (field.type() instanceof Type.Struct inner && inner.isChoice());
        record.put(
            declared.pos(),
            datum(
                field.type(),
                direct ? declared.schema() : declared.schema().getTypes().get(1),
                held));
      }
    }
    return record;
  }

  private static @Nullable Object tree(Type type, @Nullable Object datum) {
    if (datum == null || type instanceof Type.Scalar || type instanceof Type.Whole) {
      return datum;
    }
    if (type instanceof Type.ListOf list) {
      return Trees.mapItems(datum, item -> tree(list.item(), item));
    }
    if (type instanceof Type.MapOf map) {
      return Trees.mapMembers(datum, member -> tree(map.value(), member));
    }
    Type.Struct struct = (Type.Struct) type;
    if (struct.isChoice()) {
      Object sample = datum instanceof IndexedRecord ? Map.of() : datum;
      for (Field field : struct.fields()) {
        if (field.type().accepts(sample)) {
          return tree(field.type(), datum);
        }
      }
      return datum;
    }
    @Nullable Object[] read = new Object[struct.fields().size()];
    for (int i = 0; i < read.length; i++) {
      Field field = struct.fields().get(i);
      Object held = ((IndexedRecord) datum).get(i);
      read[i] =
          held == null
              ? null
              : Type.Null.wrap(
                  tree(
                      field.type(),
                      AvroSchema.isBoxed(field) ? ((IndexedRecord) held).get(0) : held));
    }
    return struct.assemble(read);
  }
}
