package dev.bakeoff.kind.format.schema;

import dev.bakeoff.mapping.Field;
import dev.bakeoff.mapping.Trees;
import dev.bakeoff.mapping.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An inferred schema and its data under names such as {@code Type2} and {@code f1}. A code
 * generator gets these, since a key such as "class" or "schema" can clash with the code that it
 * writes. Names change no byte of a message.
 */
public final class PlainNames {
  private final SchemaLanguage language;
  private final Type.Struct root;
  private int structs;

  public PlainNames(SchemaLanguage language, Type.Struct inferred) {
    this.language = language;
    root = language == SchemaLanguage.PROTO ? ProtoSchema.adapt(inferred) : inferred;
  }

  /** The text of the schema's file. Its root is the one struct that no other uses. */
  public String schema() {
    structs = 0;
    return language.text((Type.Struct) renamed(root));
  }

  /** A message as that schema describes it. */
  public @Nullable Object message(@Nullable Object tree) {
    return respelled(root, tree);
  }

  private static String nameOf(Field field) {
    return "f" + field.number();
  }

  private Type renamed(Type type) {
    if (type instanceof Type.ListOf list) {
      return new Type.ListOf(renamed(list.item()));
    }
    if (type instanceof Type.MapOf map) {
      return new Type.MapOf(renamed(map.value()));
    }
    if (!(type instanceof Type.Struct struct)) {
      return type;
    }
    String name = "Type" + ++structs;
    List<Field> fields = new ArrayList<>();
    for (Field field : struct.fields()) {
      fields.add(
          new Field(
              nameOf(field),
              nameOf(field),
              field.number(),
              renamed(field.type()),
              field.absent(),
              field.usual()));
    }
    return new Type.Struct(name, struct.role(), fields);
  }

  private @Nullable Object respelled(Type type, @Nullable Object value) {
    if (type instanceof Type.ListOf list) {
      return Trees.mapItems(value, item -> respelled(list.item(), item));
    }
    if (type instanceof Type.MapOf map) {
      return Trees.mapMembers(value, member -> respelled(map.value(), member));
    }
    if (type instanceof Type.Struct struct) {
      Map<String, @Nullable Object> members = members(struct, value);
      // In Avro a choice is a union, which has no struct around its value.
      boolean union = language == SchemaLanguage.AVRO && struct.isChoice();
      return !union ? members : members.isEmpty() ? null : members.values().iterator().next();
    }
    return type == Type.Scalar.DOUBLE ? (Object) Trees.number(value).doubleValue() : value;
  }

  private Map<String, @Nullable Object> members(Type.Struct struct, @Nullable Object value) {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    for (Field field : struct.fields()) {
      Object held = struct.get(field, value);
      if (held == null || (language == SchemaLanguage.PROTO && held.equals(field.whenAbsent()))) {
        continue;
      }
      Object member = respelled(field.type(), held);
      boolean boxed = language == SchemaLanguage.AVRO && AvroSchema.isBoxed(field);
      members.put(nameOf(field), boxed ? Collections.singletonMap("value", member) : member);
    }
    return members;
  }
}
