package dev.bakeoff.kind.format.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import com.google.protobuf.Parser;
import com.google.protobuf.ProtocolMessageEnum;
import dev.bakeoff.kind.format.schema.Binding;
import dev.bakeoff.mapping.Field;
import dev.bakeoff.mapping.Packing;
import dev.bakeoff.mapping.Trees;
import dev.bakeoff.mapping.Type;
import dev.bakeoff.mapping.proto.ProtobufCodec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Protocol Buffers through the classes that protoc generated: their builders and their parser. */
final class GeneratedProtobufCodec implements ObjectCodec {
  private static final Mapping BYTES =
      new Mapping(
          value -> ByteString.copyFrom(Trees.text(value), ISO_8859_1),
          value -> ((ByteString) value).toString(ISO_8859_1));

  private final GeneratedClasses classes;
  private final Map<Class<?>, Mapping> messages = new HashMap<>();
  private final Parser<? extends Message> parser;
  private final Mapping root;

  /** One field. {@code read} gives null where it is not set. */
  private record Member(
      String key,
      Mapping mapping,
      BiConsumer<Object, Object> write,
      Function<Object, @Nullable Object> read) {}

  GeneratedProtobufCodec(Binding binding) throws IOException, ReflectiveOperationException {
    classes = new GeneratedClasses(Path.of(requireNonNull(binding.code())));
    Class<?> rootClass = classes.load(binding.root());
    parser = prototype(rootClass).getParserForType();
    root = message(rootClass, binding.readType());
  }

  @Override
  public Object convert(@Nullable Object tree) {
    return root.toLibrary().apply(requireNonNull(tree));
  }

  @Override
  public byte[] encode(@Nullable Object value) {
    return ((Message) requireNonNull(value)).toByteArray();
  }

  @Override
  public Object parse(byte[] bytes) throws IOException {

    return parser.parseFrom(ProtobufCodec.input(bytes));
  }

  @Override
  public Object unpack(@Nullable Object parsed) {
    return root.toTree().apply(requireNonNull(parsed));
  }

  private static Message prototype(Class<?> type) throws ReflectiveOperationException {
    return (Message) type.getMethod("getDefaultInstance").invoke(null);
  }

  private Mapping message(Class<?> type, Type.Struct struct) throws ReflectiveOperationException {
    Mapping known = messages.get(type);
    if (known != null) {
      return known;
    }
    Message prototype = prototype(type);
    Member[] members = new Member[struct.fields().size()];
    Mapping mapping =
        new Mapping(tree -> build(prototype, members, tree), message -> tree(members, message));
    // A field may hold this very message, so it is made known before its fields are.
    messages.put(type, mapping);
    for (int i = 0; i < members.length; i++) {
      members[i] = member(prototype, struct.fields().get(i));
    }
    return mapping;
  }

  private static Object build(Message prototype, Member[] members, Object tree) {
    Message.Builder builder = prototype.newBuilderForType();
    for (Member member : members) {
      Object value = Trees.map(tree).get(member.key);
      if (value != null) {
        member.write.accept(builder, member.mapping.toLibrary().apply(value));
      }
    }
    return builder.build();
  }

  private static Object tree(Member[] members, Object message) {
    Map<String, Object> tree = new LinkedHashMap<>();
    for (Member member : members) {
      Object value = member.read.apply(message);
      if (value != null) {
        tree.put(member.key, member.mapping.toTree().apply(value));
      }
    }
    return tree;
  }

  private Member member(Message prototype, Field field) throws ReflectiveOperationException {
    FieldDescriptor declared = prototype.getDescriptorForType().findFieldByNumber(field.number());
    ProtoAccessors accessors = new ProtoAccessors(prototype, declared);
    Function<Object, Object> get = classes.getter(accessors.getter());
    Function<Object, @Nullable Object> read;
    if (declared.hasPresence()) {
      Function<Object, Object> has = classes.getter(accessors.presence());
      read = message -> Trees.flag(has.apply(message)) ? get.apply(message) : null;
    } else {
      // Such a field is unset exactly when it is zero or empty.
      Object zero = get.apply(prototype);
      read =
          message -> {
            Object value = get.apply(message);
            return zero.equals(value) ? null : value;
          };
    }
    return new Member(
        field.key(), mapping(field.type(), accessors), classes.setter(accessors.setter()), read);
  }

  private Mapping mapping(Type type, ProtoAccessors accessors) throws ReflectiveOperationException {
    if (type instanceof Type.ListOf list) {
      return mapping(list.item(), accessors).list();
    }
    if (type instanceof Type.MapOf map) {
      return mapping(map.value(), accessors).map(scalar(map.key()).asKeys(map.key()));
    }
    if (type instanceof Type.Struct struct) {
      return message(accessors.valueClass(), struct);
    }
    if (!accessors.takesConstants()) {
      return scalar(type);
    }
    Map<Object, Object> constants = new HashMap<>();
    for (Object constant : accessors.valueClass().getEnumConstants()) {
      if (!constant.toString().equals("UNRECOGNIZED")) {
        constants.put((long) ((ProtocolMessageEnum) constant).getNumber(), constant);
      }
    }
    return Mapping.symbols(constants);
  }

  private static Mapping scalar(Type type) {
    if (type instanceof Type.Whole whole) {
      Packing packing = requireNonNull(whole.packing());
      UnaryOperator<Object> widen = value -> packing.widen(Trees.number(value).longValue());
      return packing.isNarrow()
          ? new Mapping(Mapping.INT.toLibrary(), widen)
          : new Mapping(
              value -> value instanceof Long ? value : (Object) Trees.number(value).longValue(),
              widen);
    }
    return type == Type.Scalar.FLOAT
        ? Mapping.FLOAT
        : type == Type.Scalar.BYTES ? BYTES : Mapping.SAME;
  }
}
