package dev.bakeoff.format.schema;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.io.Json;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A schema as JSON, so that one worker can hand it to another. The types are saved as a flat list
 * and refer to each other by index, because a deep document's schema would otherwise nest further
 * than the JSON library allows.
 */
public final class SchemaJson {
  private SchemaJson() {}

  /** Each type comes after those that it uses, so the root is last. */
  private record SavedSchema(List<SavedType> types) {}

  /** Exactly one component is set. */
  private record SavedType(
      Type.@Nullable Scalar scalar,
      Type.@Nullable Whole whole,
      @Nullable Integer listOf,
      @Nullable Integer mapOf,
      @Nullable SavedStruct struct) {}

  private record SavedStruct(String name, Type.Role role, List<SavedField> fields) {}

  /** {@code usual} is text, since JSON would not tell the double 1.0 from the integer 1. */
  private record SavedField(
      String key, String name, int number, int type, Field.Absent absent, @Nullable String usual) {}

  public static String write(Type.Struct root) {
    List<SavedType> types = new ArrayList<>();
    save(root, types);
    return Json.lineWithoutNulls(new SavedSchema(types));
  }

  public static Type.Struct read(String json) {
    List<Type> types = new ArrayList<>();
    for (SavedType saved : Json.read(json, SavedSchema.class).types()) {
      types.add(restore(saved, types));
    }
    return (Type.Struct) types.get(types.size() - 1);
  }

  /** Adds a type to the list, after its parts, and returns its index. */
  private static int save(Type type, List<SavedType> types) {
    SavedType saved =
        new SavedType(
            type instanceof Type.Scalar scalar ? scalar : null,
            type instanceof Type.Whole whole ? whole : null,
            type instanceof Type.ListOf list ? save(list.item(), types) : null,
            type instanceof Type.MapOf map ? save(map.value(), types) : null,
            type instanceof Type.Struct struct ? saveStruct(struct, types) : null);
    types.add(saved);
    return types.size() - 1;
  }

  private static SavedStruct saveStruct(Type.Struct struct, List<SavedType> types) {
    List<SavedField> fields = new ArrayList<>();
    for (Field field : struct.fields()) {
      int type = save(field.type(), types);
      String usual = field.usual() == null ? null : field.usual().toString();
      fields.add(
          new SavedField(field.key(), field.name(), field.number(), type, field.absent(), usual));
    }
    return new SavedStruct(struct.name(), struct.role(), fields);
  }

  private static Type restore(SavedType saved, List<Type> earlier) {
    if (saved.scalar() != null) {
      return saved.scalar();
    }
    if (saved.whole() != null) {
      return saved.whole();
    }
    if (saved.listOf() != null) {
      return new Type.ListOf(earlier.get(saved.listOf()));
    }
    if (saved.mapOf() != null) {
      return new Type.MapOf(earlier.get(saved.mapOf()));
    }
    SavedStruct struct = requireNonNull(saved.struct());
    List<Field> fields = struct.fields().stream().map(field -> restore(field, earlier)).toList();
    return new Type.Struct(struct.name(), struct.role(), fields);
  }

  private static Field restore(SavedField saved, List<Type> earlier) {
    Type type = earlier.get(saved.type());
    Object usual = saved.usual() == null ? null : parseValue(saved.usual(), type);
    return new Field(saved.key(), saved.name(), saved.number(), type, saved.absent(), usual);
  }

  private static Object parseValue(String text, Type type) {
    if (type instanceof Type.Scalar scalar) {
      return switch (scalar) {
        case BOOL -> Boolean.valueOf(text);
        case DOUBLE -> Double.valueOf(text);
        case STRING -> text;
      };
    }
    return Long.valueOf(text);
  }
}
