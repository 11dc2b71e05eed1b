package dev.bakeoff.kind.format.schema;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.io.Json;
import dev.bakeoff.mapping.Field;
import dev.bakeoff.mapping.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A schema as JSON, so that one worker can hand it to another. The types are saved as a flat list
 * and refer to each other by index, because a struct may contain itself, and a deep document's
 * schema would nest further than the JSON library allows.
 */
public final class SchemaJson {
  private SchemaJson() {}

  /** The root is first. */
  private record SavedSchema(List<SavedType> types) {}

  /** Exactly one component is set. */
  private record SavedType(
      Type.@Nullable Scalar scalar,
      Type.@Nullable Whole whole,
      Type.@Nullable Enumeration enumeration,
      @Nullable SavedList list,
      @Nullable SavedMap map,
      @Nullable SavedStruct struct) {}

  private record SavedList(int item, Type.ListOf.Form form) {}

  private record SavedMap(int key, int value) {}

  private record SavedStruct(String name, Type.Role role, List<SavedField> fields) {}

  /** {@code usual} is text, since JSON would not tell the double 1.0 from the integer 1. */
  private record SavedField(
      String key, String name, int number, int type, Field.Absent absent, @Nullable String usual) {}

  public static String write(Type.Struct root) {
    Writing writing = new Writing();
    writing.indexOf(root);
    List<SavedType> saved = new ArrayList<>();
    // Saving a type numbers its parts, so the list grows until all are saved.
    while (saved.size() < writing.types.size()) {
      saved.add(writing.save(writing.types.get(saved.size())));
    }
    return Json.lineWithoutNulls(new SavedSchema(saved));
  }

  public static Type.Struct read(String json) {
    return (Type.Struct) new Restoring(Json.read(json, SavedSchema.class).types()).restore(0);
  }

  /** Numbers the types as they are met. */
  private static final class Writing {
    private final List<Type> types = new ArrayList<>();
    private final IdentityHashMap<Type, Integer> indexes = new IdentityHashMap<>();

    int indexOf(Type type) {
      if (indexes.putIfAbsent(type, types.size()) == null) {
        types.add(type);
      }
      return requireNonNull(indexes.get(type));
    }

    SavedType save(Type type) {
      return new SavedType(
          type instanceof Type.Scalar scalar ? scalar : null,
          type instanceof Type.Whole whole ? whole : null,
          type instanceof Type.Enumeration enumeration ? enumeration : null,
          type instanceof Type.ListOf list
              ? new SavedList(indexOf(list.item()), list.form())
              : null,
          type instanceof Type.MapOf map
              ? new SavedMap(indexOf(map.key()), indexOf(map.value()))
              : null,
          type instanceof Type.Struct struct
              ? new SavedStruct(
                  struct.name(), struct.role(), struct.fields().stream().map(this::save).toList())
              : null);
    }

    private SavedField save(Field field) {
      String usual = field.usual() == null ? null : field.usual().toString();
      return new SavedField(
          field.key(), field.name(), field.number(), indexOf(field.type()), field.absent(), usual);
    }
  }

  /** Makes each struct once, before its fields, which may refer to it. */
  private static final class Restoring {
    private final List<SavedType> types;
    private final Map<Integer, Type.Struct> structs = new HashMap<>();

    Restoring(List<SavedType> types) {
      this.types = types;
    }

    Type restore(int index) {
      SavedType saved = types.get(index);
      if (saved.scalar() != null) {
        return saved.scalar();
      }
      if (saved.whole() != null) {
        return saved.whole();
      }
      if (saved.enumeration() != null) {
        return saved.enumeration();
      }
      if (saved.list() != null) {
        return new Type.ListOf(restore(saved.list().item()), saved.list().form());
      }
      if (saved.map() != null) {
        return new Type.MapOf(restore(saved.map().key()), restore(saved.map().value()));
      }
      Type.Struct known = structs.get(index);
      return known != null ? known : restore(index, requireNonNull(saved.struct()));
    }

    private Type.Struct restore(int index, SavedStruct saved) {
      Type.Struct struct = new Type.Struct(saved.name(), saved.role(), new ArrayList<>());
      structs.put(index, struct);
      for (SavedField field : saved.fields()) {
        Type type = restore(field.type());
        Object usual = field.usual() == null ? null : type.parse(field.usual());
        struct
            .fields()
            .add(new Field(field.key(), field.name(), field.number(), type, field.absent(), usual));
      }
      return struct;
    }
  }
}
