package dev.bakeoff.mapping;

import dev.bakeoff.io.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One field of a struct.
 *
 * @param key as in the data
 * @param name an identifier
 * @param usual the value that {@code --omit-defaults} leaves off the wire, if any
 */
public record Field(
    String key, String name, int number, Type type, Absent absent, @Nullable Object usual) {
  /** What it means when the field is not set. */
  public enum Absent {
    /** The data always has this key, so an unset field means the field's default value. */
    NEVER,
    NULL,
    MISSING
  }

  public Field with(Type other) {
    return new Field(key, name, number, other, absent, usual);
  }

  /** Whether null needs a value of its own, because not being set means something else. */
  public boolean holdsNull() {
    return type instanceof Type.Struct struct
        && struct.role() == Type.Role.NULLABLE_CHOICE
        && absent != Absent.NULL;
  }

  /** The value that an unset field stands for. */
  public @Nullable Object whenAbsent() {
    if (absent != Absent.NEVER || usual != null) {
      return usual;
    }
    if (type instanceof Type.Scalar scalar) {
      return switch (scalar) {
        case BOOL -> false;
        case DOUBLE, FLOAT -> 0.0;
        case STRING, BYTES -> "";
      };
    }
    if (type instanceof Type.Whole) {
      return 0L;
    }
    return type instanceof Type.ListOf
        ? new ArrayList<>()
        : type instanceof Type.MapOf ? new LinkedHashMap<>() : null;
  }

  /**
   * The comment for this field in a schema file, with what its declaration does not show; empty if
   * there is nothing to add.
   */
  public String remark(Type.Struct owner, String declaredName) {
    List<String> remarks = new ArrayList<>();
    if (owner.role() == Type.Role.RECORD && !key.equals(declaredName)) {
      remarks.add("key " + Json.line(key));
    }
    if (owner.role() == Type.Role.RECORD && absent != Absent.NEVER) {
      remarks.add(absent == Absent.NULL ? "unset means null" : "unset means no such key");
    }
    return String.join("; ", remarks);
  }

  public String usualLiteral() {
    return usual instanceof Double number
        ? BigDecimal.valueOf(number).toPlainString()
        : usual instanceof String ? "\"" + usual + "\"" : String.valueOf(usual);
  }
}
