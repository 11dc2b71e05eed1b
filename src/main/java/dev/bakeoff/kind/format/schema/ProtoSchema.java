package dev.bakeoff.kind.format.schema;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.mapping.Field;
import dev.bakeoff.mapping.Type;
import dev.bakeoff.mapping.Type.Struct;
import dev.bakeoff.text.Words;

/** The schema as Protocol Buffers can express it, and as a {@code .proto} file. */
public final class ProtoSchema {
  private final Names names = Names.forTypes();

  private ProtoSchema() {}

  /** Wraps each list and map that protobuf cannot nest, or tell from an unset one, in a message. */
  public static Struct adapt(Struct root) {
    ProtoSchema schema = new ProtoSchema();
    root.structs().forEach(struct -> schema.names.reserve(struct.name()));
    return schema.adaptStruct(root);
  }

  private Struct adaptStruct(Struct struct) {
    return new Struct(
        struct.name(),
        struct.role(),
        struct.fields().stream()
            .map(
                field ->
                    field.with(
                        adaptType(
                            field.type(), field.name(), field.absent() == Field.Absent.NEVER)))
            .toList());
  }

  private Type adaptType(Type type, String hint, boolean mayRepeat) {
    if (type instanceof Type.Whole whole && whole.packing() == null) {
      throw whole.tooWide("Protocol Buffers");
    }
    if (type instanceof Type.ListOf list) {
      Type adapted = new Type.ListOf(adaptType(list.item(), hint, false));
      return mayRepeat ? adapted : Struct.wrapping(names.type(hint + " list"), adapted);
    }
    if (type instanceof Type.MapOf map) {
      Type adapted = new Type.MapOf(adaptType(map.value(), hint, false));
      return mayRepeat ? adapted : Struct.wrapping(names.type(hint + " map"), adapted);
    }
    return type instanceof Struct struct ? adaptStruct(struct) : type;
  }

  /** The name of a type that is neither a list nor a map. */
  public static String typeName(Type type) {
    if (type instanceof Struct struct) {
      return struct.name();
    }
    return Words.of(
        type instanceof Type.Whole whole ? requireNonNull(whole.packing()) : (Type.Scalar) type);
  }

  /** The text of the {@code .proto} file. It is proto2, since proto3 has no custom defaults. */
  public static String text(Struct root) {
    StringBuilder text = new StringBuilder("syntax = \"proto2\";\n");
    for (Struct struct : adapt(root).structs()) {
      boolean oneOf = struct.isChoice() && !struct.fields().isEmpty();
      text.append('\n')
          .append(struct.comment())
          .append("message ")
          .append(struct.name())
          .append(oneOf ? " {\n  oneof kind {\n" : " {\n");
      for (Field field : struct.fields()) {
        String remark = field.remark(struct, field.name());
        text.append(oneOf ? "    " : "  ")
            .append(declaration(field, oneOf))
            .append(';')
            .append(remark.isEmpty() ? "" : " // " + remark)
            .append('\n');
      }
      text.append(oneOf ? "  }\n}\n" : "}\n");
    }
    return text.toString();
  }

  private static String declaration(Field field, boolean inOneOf) {
    String tail = " " + field.name() + " = " + field.number();
    if (field.type() instanceof Type.ListOf list) {
      return "repeated "
          + typeName(list.item())
          + tail
          + (list.isPacked() ? " [packed = true]" : "");
    }
    if (field.type() instanceof Type.MapOf map) {
      return "map<string, " + typeName(map.value()) + ">" + tail;
    }
    return (inOneOf ? "" : "optional ")
        + typeName(field.type())
        + tail
        + (field.usual() == null ? "" : " [default = " + field.usualLiteral() + "]");
  }
}
