package dev.bakeoff.kind.format.codec;

import com.google.protobuf.DescriptorProtos.DescriptorProto;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors;
import dev.bakeoff.kind.format.schema.ProtoSchema;
import dev.bakeoff.mapping.Field;
import dev.bakeoff.mapping.Type;
import java.util.Locale;

/** Builds protobuf's run-time descriptor for an adapted schema, as protoc would from its text. */
final class ProtoDescriptors {
  private ProtoDescriptors() {}

  static Descriptors.Descriptor of(Type.Struct root) {
    FileDescriptorProto.Builder file =
        FileDescriptorProto.newBuilder().setName("schema.proto").setSyntax("proto2");
    for (Type.Struct struct : root.structs()) {
      DescriptorProto.Builder message = file.addMessageTypeBuilder().setName(struct.name());
      if (struct.isChoice() && !struct.fields().isEmpty()) {
        message.addOneofDeclBuilder().setName("kind");
      }
      for (Field field : struct.fields()) {
        FieldDescriptorProto.Builder declared = declare(message, field);
        if (struct.isChoice()) {
          declared.setOneofIndex(0);
        }
        if (field.usual() != null) {
          declared.setDefaultValue(field.usual().toString());
        }
      }
    }
    try {
      return Descriptors.FileDescriptor.buildFrom(file.build(), new Descriptors.FileDescriptor[0])
          .findMessageTypeByName(root.name());
    } catch (Descriptors.DescriptorValidationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static FieldDescriptorProto.Builder declare(
      DescriptorProto.Builder message, Field field) {
    if (field.type() instanceof Type.ListOf list) {
      FieldDescriptorProto.Builder repeated =
          add(message, field.name(), field.number(), list.item())
              .setLabel(FieldDescriptorProto.Label.LABEL_REPEATED);
      if (list.isPacked()) {
        repeated.getOptionsBuilder().setPacked(true);
      }
      return repeated;
    }
    if (field.type() instanceof Type.MapOf map) {
      DescriptorProto.Builder entry =
          message.addNestedTypeBuilder().setName("_" + field.number() + "Entry");
      entry.getOptionsBuilder().setMapEntry(true);
      add(entry, "key", 1, Type.Scalar.STRING);
      add(entry, "value", 2, map.value());
      return message
          .addFieldBuilder()
          .setName(field.name())
          .setNumber(field.number())
          .setLabel(FieldDescriptorProto.Label.LABEL_REPEATED)
          .setType(FieldDescriptorProto.Type.TYPE_MESSAGE)
          .setTypeName(entry.getName());
    }
    return add(message, field.name(), field.number(), field.type());
  }

  private static FieldDescriptorProto.Builder add(
      DescriptorProto.Builder message, String name, int number, Type type) {
    FieldDescriptorProto.Builder field =
        message
            .addFieldBuilder()
            .setName(name)
            .setNumber(number)
            .setLabel(FieldDescriptorProto.Label.LABEL_OPTIONAL);
    return type instanceof Type.Struct struct
        ? field.setType(FieldDescriptorProto.Type.TYPE_MESSAGE).setTypeName("." + struct.name())
        : field.setType(
            FieldDescriptorProto.Type.valueOf(
                "TYPE_" + ProtoSchema.typeName(type).toUpperCase(Locale.ROOT)));
  }
}
