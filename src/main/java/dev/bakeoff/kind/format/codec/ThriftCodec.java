package dev.bakeoff.kind.format.codec;

import dev.bakeoff.api.Codec;
import dev.bakeoff.kind.format.schema.ThriftSchema;
import dev.bakeoff.mapping.Field;
import dev.bakeoff.mapping.Trees;
import dev.bakeoff.mapping.Type;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TField;
import org.apache.thrift.protocol.TList;
import org.apache.thrift.protocol.TMap;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TSet;
import org.apache.thrift.protocol.TStruct;
import org.apache.thrift.protocol.TType;
import org.jspecify.annotations.Nullable;

/** Thrift through the protocol calls that generated code makes. */
final class ThriftCodec implements Codec {
  private final ThriftBytes wire;
  private final TProtocol out;
  private final TProtocol in;
  private final Shape root;

  ThriftCodec(Type.Struct schema, boolean compact) throws TException {
    root = new Shape(schema, new IdentityHashMap<>());
    wire = new ThriftBytes(compact);
    out = wire.out;
    in = wire.in;
  }

  /** A type with Thrift's descriptors made once, as generated code has them in constants. */
  private static final class Shape {
    final Type type;
    final byte wire;
    final Shape[] inner;
    final TField[] fields;
    final TStruct struct;

    Shape(Type type, IdentityHashMap<Type, Shape> made) {
      this.type = type;
      wire = wireType(type);
      // A struct may hold itself, so it is made known before its fields are.
      made.put(type, this);
      List<Field> declared = type instanceof Type.Struct each ? each.fields() : List.of();
      Stream<Type> innerTypes =
          type instanceof Type.ListOf list
              ? Stream.of(list.item())
              : type instanceof Type.MapOf map
                  ? Stream.of(map.key(), map.value())
                  : declared.stream().map(Field::type);
      inner =
          innerTypes
              .map(each -> made.containsKey(each) ? made.get(each) : new Shape(each, made))
              .toArray(Shape[]::new);
      fields = new TField[declared.size()];
      Arrays.setAll(
          fields,
          i -> new TField(declared.get(i).name(), inner[i].wire, (short) declared.get(i).number()));
      struct = new TStruct(type instanceof Type.Struct each ? each.name() : "");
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
      if (type instanceof Type.ListOf list) {
        return list.form() == Type.ListOf.Form.SET ? TType.SET : TType.LIST;
      }
      if (type instanceof Type.Enumeration) {
        return TType.I32;
      }
      return type instanceof Type.MapOf ? TType.MAP : TType.STRUCT;
    }
  }

  @Override
  public byte[] encode(@Nullable Object value) throws TException {
    wire.startWriting();
    write(root, value);
    return wire.written();
  }

  private void write(Shape shape, @Nullable Object value) throws TException {
    switch (shape.wire) {
      case TType.BOOL -> out.writeBool(Trees.flag(value));
      case TType.BYTE -> out.writeByte(Trees.number(value).byteValue());
      case TType.I16 -> out.writeI16(Trees.number(value).shortValue());
      case TType.I32 -> out.writeI32(Trees.number(value).intValue());
      case TType.I64 -> out.writeI64(Trees.number(value).longValue());
      case TType.DOUBLE -> out.writeDouble(Trees.number(value).doubleValue());
      case TType.STRING -> {
        if (shape.type == Type.Scalar.BYTES) {
          out.writeBinary(ByteBuffer.wrap(Trees.bytes(value)));
        } else {
          out.writeString(Trees.text(value));
        }
      }
      case TType.SET -> {
        out.writeSetBegin(new TSet(shape.inner[0].wire, Trees.list(value).size()));
        for (Object item : Trees.list(value)) {
          write(shape.inner[0], item);
        }
        out.writeSetEnd();
      }
      case TType.LIST -> {
        out.writeListBegin(new TList(shape.inner[0].wire, Trees.list(value).size()));
        for (Object item : Trees.list(value)) {
          write(shape.inner[0], item);
        }
        out.writeListEnd();
      }
      case TType.MAP -> {
        out.writeMapBegin(
            new TMap(shape.inner[0].wire, shape.inner[1].wire, Trees.map(value).size()));
        for (Map.Entry<String, @Nullable Object> entry : Trees.map(value).entrySet()) {
          write(shape.inner[0], ((Type.MapOf) shape.type).keyValue(entry.getKey()));
          write(shape.inner[1], entry.getValue());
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
    wire.startReading(bytes);
    try {
      return read(root);
    } finally {
      wire.endReading();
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
      case TType.STRING ->
          shape.type == Type.Scalar.BYTES ? Trees.ofBytes(in.readBinary()) : in.readString();
      case TType.SET -> readSet(shape.inner[0]);
      case TType.LIST -> readList(shape.inner[0]);
      case TType.MAP -> readMap(shape.inner[0], shape.inner[1]);
      default -> readStruct(shape);
    };
  }

  private Object readList(Shape item) throws TException {
    Object items = readItems(item, in.readListBegin().size);
    in.readListEnd();
    return items;
  }

  private Object readSet(Shape item) throws TException {
    Object items = readItems(item, in.readSetBegin().size);
    in.readSetEnd();
    return items;
  }

  private Object readItems(Shape item, int size) throws TException {
    List<@Nullable Object> items = new ArrayList<>(size);
    while (items.size() < size) {
      items.add(read(item));
    }
    return items;
  }

  private Object readMap(Shape key, Shape value) throws TException {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    for (int left = in.readMapBegin().size; left > 0; left--) {
      members.put(String.valueOf(read(key)), read(value));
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
      int index = ((Type.Struct) shape.type).indexOf(field.id);
      read[index] = Type.Null.wrap(read(shape.inner[index]));
      in.readFieldEnd();
    }
    in.readStructEnd();
    return ((Type.Struct) shape.type).assemble(read);
  }
}
