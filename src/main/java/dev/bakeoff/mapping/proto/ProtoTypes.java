package dev.bakeoff.mapping.proto;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import dev.bakeoff.mapping.Field;
import dev.bakeoff.mapping.Packing;
import dev.bakeoff.mapping.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;

/** A message's descriptor as a {@link Type}. An enum is its number, as it is on the wire. */
public final class ProtoTypes {
  private final Map<Descriptor, Type.Struct> structs = new HashMap<>();

  private ProtoTypes() {}

  public static Type.Struct of(Descriptor message) {
    return new ProtoTypes().struct(message);
  }

  private Type.Struct struct(Descriptor message) {
    Type.Struct known = structs.get(message);
    if (known != null) {
      return known;
    }
    Type.Struct struct =
        new Type.Struct(message.getFullName(), Type.Role.RECORD, new ArrayList<>());
    structs.put(message, struct);
    for (FieldDescriptor field : message.getFields()) {
      // Fitting refuses data for a group.
      if (field.getType() != FieldDescriptor.Type.GROUP) {
        struct
            .fields()
            .add(
                new Field(
                    field.getName(),
                    field.getName(),
                    field.getNumber(),
                    type(field),
                    Field.Absent.MISSING,
                    null));
      }
    }
    struct.fields().sort(Comparator.comparingInt(Field::number));
    return struct;
  }

  private Type type(FieldDescriptor field) {
    if (field.isMapField()) {
      Descriptor entry = field.getMessageType();
      return new Type.MapOf(single(entry.findFieldByNumber(1)), single(entry.findFieldByNumber(2)));
    }
    return field.isRepeated()
        ? new Type.ListOf(
            single(field), field.isPacked() ? Type.ListOf.Form.PLAIN : Type.ListOf.Form.UNPACKED)
        : single(field);
  }

  private Type single(FieldDescriptor field) {
    return switch (field.getJavaType()) {
      case MESSAGE -> struct(field.getMessageType());
      case ENUM -> Type.Whole.declared(Integer.SIZE, Packing.INT32);
      case INT -> Type.Whole.declared(Integer.SIZE, Packing.valueOf(field.getType().name()));
      case LONG -> Type.Whole.declared(Long.SIZE, Packing.valueOf(field.getType().name()));
      default -> Type.Scalar.valueOf(field.getType().name());
    };
  }
}
