package dev.bakeoff.kind.format.codec;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.kind.format.schema.Binding;
import dev.bakeoff.mapping.Field;
import dev.bakeoff.mapping.Trees;
import dev.bakeoff.mapping.Type;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.thrift.TBase;
import org.apache.thrift.TEnum;
import org.apache.thrift.TException;
import org.apache.thrift.TFieldIdEnum;
import org.jspecify.annotations.Nullable;

/**
 * Thrift through the classes that its compiler generated. Fields go through {@code setFieldValue}
 * and {@code getFieldValue}, which are generated switches.
 */
final class GeneratedThriftCodec implements ObjectCodec {
  private final GeneratedClasses classes;
  private final Map<String, Mapping> structs = new HashMap<>();
  private final ThriftBytes wire;
  private final Supplier<Object> newRoot;
  private final Mapping root;

  GeneratedThriftCodec(Binding binding, boolean compact)
      throws IOException, ReflectiveOperationException, TException {
    classes = new GeneratedClasses(Path.of(requireNonNull(binding.code())));
    wire = new ThriftBytes(compact);
    newRoot = classes.constructor(classes.load(binding.root()));
    root = mapping(binding.readType());
  }

  @Override
  public Object convert(@Nullable Object tree) {
    return root.toLibrary().apply(requireNonNull(tree));
  }

  @Override
  public byte[] encode(@Nullable Object value) throws TException {
    wire.startWriting();
    struct(requireNonNull(value)).write(wire.out);
    return wire.written();
  }

  @Override
  public Object parse(byte[] bytes) throws TException {
    wire.startReading(bytes);
    try {
      TBase<?, TFieldIdEnum> parsed = struct(newRoot.get());
      parsed.read(wire.in);
      return parsed;
    } finally {
      wire.endReading();
    }
  }

  @Override
  public Object unpack(@Nullable Object parsed) {
    return root.toTree().apply(requireNonNull(parsed));
  }

  @SuppressWarnings("unchecked") // Each struct is only given the ids of its own fields.
  private static TBase<?, TFieldIdEnum> struct(Object value) {
    return (TBase<?, TFieldIdEnum>) value;
  }

  private Mapping mapping(Type type) throws ReflectiveOperationException {
    if (type instanceof Type.Struct struct) {
      Mapping known = structs.get(struct.name());
      return known != null ? known : new StructMapping(struct).mapping;
    }
    if (type instanceof Type.ListOf list) {
      return list.form() == Type.ListOf.Form.SET
          ? mapping(list.item()).set()
          : mapping(list.item()).list();
    }
    if (type instanceof Type.MapOf map) {
      return mapping(map.value()).map(mapping(map.key()).asKeys(map.key()));
    }
    if (type instanceof Type.Enumeration enumeration) {
      Map<Object, Object> constants = new HashMap<>();
      for (Object constant : classes.load(enumeration.className()).getEnumConstants()) {
        constants.put((long) ((TEnum) constant).getValue(), constant);
      }
      return Mapping.symbols(constants);
    }
    if (type instanceof Type.Whole whole) {
      return switch (whole.bits()) {
        case 8 -> new Mapping(value -> Trees.number(value).byteValue(), Mapping.INT.toTree());
        case 16 -> new Mapping(value -> Trees.number(value).shortValue(), Mapping.INT.toTree());
        case 32 -> Mapping.INT;
        default -> Mapping.SAME;
      };
    }
    return type == Type.Scalar.BYTES ? Mapping.BYTE_BUFFER : Mapping.SAME;
  }

  /** One struct or union, with the ids and mappings of its fields. */
  private final class StructMapping {
    final Mapping mapping = new Mapping(this::build, this::tree);
    private final Field[] fields;
    private final Supplier<Object> create;
    private final TFieldIdEnum[] ids;
    private final Mapping[] values;

    StructMapping(Type.Struct type) throws ReflectiveOperationException {
      fields = type.fields().toArray(Field[]::new);
      create = classes.constructor(classes.load(type.name()));
      ids = new TFieldIdEnum[fields.length];
      values = new Mapping[fields.length];
      // A field may hold this very struct, so it is made known before its fields are.
      structs.put(type.name(), mapping);
      for (int i = 0; i < fields.length; i++) {
        ids[i] = struct(create.get()).fieldForId(fields[i].number());
        values[i] = mapping(fields[i].type());
      }
    }

    private Object build(Object tree) {
      TBase<?, TFieldIdEnum> built = struct(create.get());
      for (int i = 0; i < fields.length; i++) {
        Object value = Trees.map(tree).get(fields[i].key());
        if (value != null) {
          // The constructor has set the default, so leaving it off the wire takes a null.
          built.setFieldValue(
              ids[i], value.equals(fields[i].usual()) ? null : values[i].toLibrary().apply(value));
        }
      }
      return built;
    }

    private Object tree(Object value) {
      TBase<?, TFieldIdEnum> parsed = struct(value);
      Map<String, Object> tree = new LinkedHashMap<>();
      for (int i = 0; i < fields.length; i++) {
        Object member =
            parsed.isSet(ids[i])
                ? values[i].toTree().apply(parsed.getFieldValue(ids[i]))
                : fields[i].usual();
        if (member != null) {
          tree.put(fields[i].key(), member);
        }
      }
      return tree;
    }
  }
}
