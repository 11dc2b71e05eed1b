package dev.bakeoff.format.codec;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.Message;
import dev.bakeoff.api.Codec;
import dev.bakeoff.format.schema.Field;
import dev.bakeoff.format.schema.ProtoSchema;
import dev.bakeoff.format.schema.Type;
import dev.bakeoff.format.tree.Trees;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Protocol Buffers through DynamicMessage, as a program does that gets its schema at run time. */
final class DynamicProtobufCodec implements Codec {
  private final Type.Struct root;
  private final Descriptor descriptor;

  DynamicProtobufCodec(Type.Struct schema) {
    root = ProtoSchema.adapt(schema);
    descriptor = ProtoDescriptors.of(root);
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
  public @Nullable Object decode(byte[] bytes) throws IOException {
    CodedInputStream in = CodedInputStream.newInstance(bytes);
    in.setRecursionLimit(Integer.MAX_VALUE);
    return tree(root, DynamicMessage.newBuilder(descriptor).mergeFrom(in).buildPartial());
  }

  private static Message message(
      Type.Struct struct, Descriptor descriptor, @Nullable Object value) {
    DynamicMessage.Builder builder = DynamicMessage.newBuilder(descriptor);
    for (FieldDescriptor declared : descriptor.getFields()) {
      Field field = struct.fields().get(declared.getIndex());
      Object held = struct.get(field, value);
      if (held == null) {
        continue;
      }
      if (field.type() instanceof Type.ListOf list) {
        for (Object item : Trees.list(held)) {
          builder.addRepeatedField(declared, single(list.item(), declared, item));
        }
      } else if (field.type() instanceof Type.MapOf map) {
        Descriptor entry = declared.getMessageType();
        FieldDescriptor valueField = entry.findFieldByNumber(2);
        Trees.map(held)
            .forEach(
                (key, member) ->
                    builder.addRepeatedField(
                        declared,
                        DynamicMessage.newBuilder(entry)
                            .setField(entry.findFieldByNumber(1), key)
                            .setField(valueField, single(map.value(), valueField, member))
                            .buildPartial()));
      } else if (!held.equals(field.whenAbsent())) {
        builder.setField(declared, single(field.type(), declared, held));
      }
    }
    // There are no required fields to check.
    return builder.buildPartial();
  }

  private static Object single(Type type, FieldDescriptor declared, @Nullable Object value) {
    if (type instanceof Type.Struct struct) {
      return message(struct, declared.getMessageType(), value);
    }
    if (type instanceof Type.Whole whole) {
      return requireNonNull(whole.packing()).isNarrow()
          ? (Object) Trees.number(value).intValue()
          : (Object) Trees.number(value).longValue();
    }
    return type == Type.Scalar.DOUBLE
        ? (Object) Trees.number(value).doubleValue()
        : requireNonNull(value);
  }

  private static @Nullable Object tree(Type type, Object value) {
    if (type instanceof Type.Whole whole) {
      return requireNonNull(whole.packing()).widen(((Number) value).longValue());
    }
    if (type instanceof Type.ListOf list) {
      List<@Nullable Object> items = new ArrayList<>();
      ((List<?>) value).forEach(item -> items.add(tree(list.item(), item)));
      return items;
    }
    if (type instanceof Type.MapOf map) {
      Map<String, @Nullable Object> members = new LinkedHashMap<>();
      for (Object each : (List<?>) value) {
        Message entry = (Message) each;
        Descriptor declared = entry.getDescriptorForType();
        members.put(
            (String) entry.getField(declared.findFieldByNumber(1)),
            tree(map.value(), entry.getField(declared.findFieldByNumber(2))));
      }
      return members;
    }
    if (type instanceof Type.Struct struct) {
      @Nullable Object[] read = new Object[struct.fields().size()];
      ((Message) value)
          .getAllFields()
          .forEach(
              (declared, held) ->
                  read[declared.getIndex()] =
                      Type.Null.wrap(tree(struct.fields().get(declared.getIndex()).type(), held)));
      return struct.assemble(read);
    }
    return value;
  }
}
