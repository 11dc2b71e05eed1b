package dev.bakeoff.kind.format.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.Message;
import dev.bakeoff.mapping.Field;
import dev.bakeoff.mapping.Trees;
import dev.bakeoff.mapping.Type;
import dev.bakeoff.mapping.proto.ProtobufCodec;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Protocol Buffers through DynamicMessage, as a program does that gets its schema at run time. */
final class DynamicProtobufCodec implements ObjectCodec {
  private final Type.Struct root;
  private final Descriptor descriptor;

  DynamicProtobufCodec(Type.Struct root, Descriptor descriptor) {
    this.root = root;
    this.descriptor = descriptor;
  }

  @Override
  public Object convert(@Nullable Object tree) {
    return message(root, descriptor, tree);
  }

  @Override
  public byte[] encode(@Nullable Object value) {
    return ((Message) requireNonNull(value)).toByteArray();
  }

  @Override
  public Object parse(byte[] bytes) throws IOException {

    return DynamicMessage.newBuilder(descriptor)
        .mergeFrom(ProtobufCodec.input(bytes))
        .buildPartial();
  }

  @Override
  public @Nullable Object unpack(@Nullable Object parsed) {
    return tree(root, requireNonNull(parsed));
  }

  private static Message message(
      Type.Struct struct, Descriptor descriptor, @Nullable Object value) {
    DynamicMessage.Builder builder = DynamicMessage.newBuilder(descriptor);
    for (Field field : struct.fields()) {
      Object held = struct.get(field, value);
      if (held == null) {
        continue;
      }
      FieldDescriptor declared = descriptor.findFieldByNumber(field.number());
      if (field.type() instanceof Type.ListOf list) {
        for (Object item : Trees.list(held)) {
          builder.addRepeatedField(declared, single(list.item(), declared, item));
        }
      } else if (field.type() instanceof Type.MapOf map) {
        Descriptor entry = declared.getMessageType();
        FieldDescriptor keyField = entry.findFieldByNumber(1);
        FieldDescriptor valueField = entry.findFieldByNumber(2);
        Trees.map(held)
            .forEach(
                (key, member) ->
                    builder.addRepeatedField(
                        declared,
                        DynamicMessage.newBuilder(entry)
                            .setField(keyField, single(map.key(), keyField, map.keyValue(key)))
                            .setField(valueField, single(map.value(), valueField, member))
                            .buildPartial()));
      } else if (!held.equals(field.whenAbsent())) {
        builder.setField(declared, single(field.type(), declared, held));
      }
    }
    // Required fields were checked with the data.
    return builder.buildPartial();
  }

  private static Object single(Type type, FieldDescriptor declared, @Nullable Object value) {
    if (type instanceof Type.Struct struct) {
      return message(struct, declared.getMessageType(), value);
    }
    return switch (declared.getJavaType()) {
      case INT -> Trees.number(value).intValue();
      case LONG -> Trees.number(value).longValue();
      case FLOAT -> Trees.number(value).floatValue();
      case DOUBLE -> Trees.number(value).doubleValue();
      case BYTE_STRING -> ByteString.copyFrom(Trees.text(value), ISO_8859_1);
      case ENUM ->
          declared.getEnumType().findValueByNumberCreatingIfUnknown(Trees.number(value).intValue());
      default -> requireNonNull(value);
    };
  }

  private static @Nullable Object tree(Type type, Object value) {
    if (type instanceof Type.Whole whole) {
      return requireNonNull(whole.packing())
          .widen(
              value instanceof EnumValueDescriptor symbol
                  ? symbol.getNumber()
                  : ((Number) value).longValue());
    }
    if (type instanceof Type.ListOf list) {
      return Trees.mapItems(value, item -> tree(list.item(), item));
    }
    if (type instanceof Type.MapOf map) {
      Map<String, @Nullable Object> members = new LinkedHashMap<>();
      for (Object each : (List<?>) value) {
        Message entry = (Message) each;
        Descriptor declared = entry.getDescriptorForType();
        members.put(
            String.valueOf(tree(map.key(), entry.getField(declared.findFieldByNumber(1)))),
            tree(map.value(), entry.getField(declared.findFieldByNumber(2))));
      }
      return members;
    }
    if (type instanceof Type.Struct struct) {
      @Nullable Object[] read = new Object[struct.fields().size()];
      ((Message) value)
          .getAllFields()
          .forEach(
              (declared, held) -> {
                int index = struct.indexOf(declared.getNumber());
                read[index] = Type.Null.wrap(tree(struct.fields().get(index).type(), held));
              });
      return struct.assemble(read);
    }
    return value instanceof ByteString bytes ? bytes.toString(ISO_8859_1) : value;
  }
}
