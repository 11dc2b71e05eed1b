package dev.bakeoff.format.codec;

import dev.bakeoff.api.Codec;
import dev.bakeoff.format.schema.Field;
import dev.bakeoff.format.schema.ThriftSchema;
import dev.bakeoff.format.schema.Type;
import dev.bakeoff.format.tree.Trees;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.thrift.TConfiguration;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TCompactProtocol;
import org.apache.thrift.protocol.TField;
import org.apache.thrift.protocol.TList;
import org.apache.thrift.protocol.TMap;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TProtocolFactory;
import org.apache.thrift.protocol.TStruct;
import org.apache.thrift.protocol.TType;
import org.apache.thrift.transport.TIOStreamTransport;
import org.apache.thrift.transport.TMemoryInputTransport;
import org.jspecify.annotations.Nullable;

/** Thrift through the protocol calls that generated code makes, on its serializer's transports. */
final class ThriftCodec implements Codec {
  private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();
  private final TMemoryInputTransport input;
  private final TProtocol out;
  private final TProtocol in;
  private final Shape root;

  ThriftCodec(Type.Struct schema, boolean compact) {
    root = new Shape(schema);
    TConfiguration unlimited =
        new TConfiguration(Integer.MAX_VALUE, Integer.MAX_VALUE, Integer.MAX_VALUE);
    TProtocolFactory protocols =
        compact ? new TCompactProtocol.Factory() : new TBinaryProtocol.Factory();
    try {
      input = new TMemoryInputTransport(unlimited, new byte[0]);
      out = protocols.getProtocol(new TIOStreamTransport(unlimited, buffer));
      in = protocols.getProtocol(input);
    } catch (TException e) {
      throw new IllegalStateException(e);
    }
  }

  /** A type with Thrift's descriptors made once, as generated code has them in constants. */
  private static final class Shape {
    final Type type;
    final byte wire;
    final Shape[] inner;
    final TField[] fields;
    final TStruct struct;

    Shape(Type type) {
      this.type = type;
      List<Field> declared = type instanceof Type.Struct each ? each.fields() : List.of();
      Stream<Type> innerTypes =
          type instanceof Type.ListOf list
              ? Stream.of(list.item())
              : type instanceof Type.MapOf map
                  ? Stream.of(map.value())
                  : declared.stream().map(Field::type);
      inner = innerTypes.map(Shape::new).toArray(Shape[]::new);
      fields =
          declared.stream()
              .map(
                  field ->
                      new TField(
                          field.name(), inner[field.number() - 1].wire, (short) field.number()))
              .toArray(TField[]::new);
      struct = new TStruct(type instanceof Type.Struct each ? each.name() : "");
      wire = wireType(type);
    }

    private static byte wireType(Type type) {
      if (type instanceof Type.Whole whole) {
        return switch (ThriftSchema.bits(whole)) {
          case 8 -> TType.BYTE;
          case 16 -> TType.I16;
          case 32 -> TType.I32;
          default -> TType.I64;
        };
      }
      if (type instanceof Type.Scalar) {
        return type == Type.Scalar.BOOL
            ? TType.BOOL
            : type == Type.Scalar.DOUBLE ? TType.DOUBLE : TType.STRING;
      }
      return type instanceof Type.ListOf
          ? TType.LIST
          : type instanceof Type.MapOf ? TType.MAP : TType.STRUCT;
    }
  }

  @Override
  public byte[] encode(@Nullable Object value) throws TException {
    buffer.reset();
    write(root, value);
    return buffer.toByteArray();
  }

  private void write(Shape shape, @Nullable Object value) throws TException {
    switch (shape.wire) {
      case TType.BOOL -> out.writeBool(Trees.flag(value));
      case TType.BYTE -> out.writeByte(Trees.number(value).byteValue());
      case TType.I16 -> out.writeI16(Trees.number(value).shortValue());
      case TType.I32 -> out.writeI32(Trees.number(value).intValue());
      case TType.I64 -> out.writeI64(Trees.number(value).longValue());
      case TType.DOUBLE -> out.writeDouble(Trees.number(value).doubleValue());
      case TType.STRING -> out.writeString(Trees.text(value));
      case TType.LIST -> {
        out.writeListBegin(new TList(shape.inner[0].wire, Trees.list(value).size()));
        for (Object item : Trees.list(value)) {
          write(shape.inner[0], item);
        }
        out.writeListEnd();
      }
      case TType.MAP -> {
        out.writeMapBegin(new TMap(TType.STRING, shape.inner[0].wire, Trees.map(value).size()));
        for (Map.Entry<String, @Nullable Object> entry : Trees.map(value).entrySet()) {
          out.writeString(entry.getKey());
          write(shape.inner[0], entry.getValue());
        }
        out.writeMapEnd();
      }
      default -> writeStruct(shape, (Type.Struct) shape.type, value);
    }
  }

  private void writeStruct(Shape shape, Type.Struct struct, @Nullable Object value)
      throws TException {
    out.writeStructBegin(shape.struct);
    for (int i = 0; i < shape.fields.length; i++) {
      Field field = struct.fields().get(i);
      Object held = struct.get(field, value);
      if (held != null && !held.equals(field.usual())) {
        out.writeFieldBegin(shape.fields[i]);
        write(shape.inner[i], held);
        out.writeFieldEnd();
      }
    }
    out.writeFieldStop();
    out.writeStructEnd();
  }

  @Override
  public @Nullable Object decode(byte[] bytes) throws TException {
    input.reset(bytes);
    try {
      return read(root);
    } finally {
      input.clear();
      in.reset();
    }
  }

  private @Nullable Object read(Shape shape) throws TException {
    return switch (shape.wire) {
      case TType.BOOL -> in.readBool();
      case TType.BYTE -> (long) in.readByte();
      case TType.I16 -> (long) in.readI16();
      case TType.I32 -> (long) in.readI32();
      case TType.I64 -> in.readI64();
      case TType.DOUBLE -> in.readDouble();
      case TType.STRING -> in.readString();
      case TType.LIST -> readList(shape.inner[0]);
      case TType.MAP -> readMap(shape.inner[0]);
      default -> readStruct(shape);
    };
  }

  private Object readList(Shape item) throws TException {
    int size = in.readListBegin().size;
    List<@Nullable Object> items = new ArrayList<>(size);
    while (items.size() < size) {
      items.add(read(item));
    }
    in.readListEnd();
    return items;
  }

  private Object readMap(Shape value) throws TException {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    for (int left = in.readMapBegin().size; left > 0; left--) {
      members.put(in.readString(), read(value));
    }
    in.readMapEnd();
    return members;
  }

  private @Nullable Object readStruct(Shape shape) throws TException {
    @Nullable Object[] read = new Object[shape.fields.length];
    in.readStructBegin();
    for (TField field = in.readFieldBegin();
        field.type != TType.STOP;
        field = in.readFieldBegin()) {
      read[field.id - 1] = Type.Null.wrap(read(shape.inner[field.id - 1]));
      in.readFieldEnd();
    }
    in.readStructEnd();
    return ((Type.Struct) shape.type).assemble(read);
  }
}
