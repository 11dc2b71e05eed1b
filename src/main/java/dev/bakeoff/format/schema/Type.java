package dev.bakeoff.format.schema;

import dev.bakeoff.format.tree.CannotHold;
import dev.bakeoff.format.tree.Trees;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The shape of the values at one place in the data. */
public sealed interface Type {
  /** A boolean, a double or a string. */
  enum Scalar implements Type {
    BOOL,
    DOUBLE,
    STRING
  }

  /**
   * An integer.
   *
   * @param bits the width of the smallest signed integer that holds every value; may be over 64
   * @param packing the Protocol Buffers encoding that takes the fewest bytes; null if none can
   * @param widest the path and value that need those bits
   */
  record Whole(int bits, @Nullable Packing packing, String widestPath, String widest)
      implements Type {
    public CannotHold tooWide(String format) {
      return new CannotHold(
          widestPath, widest + " does not fit in " + format + "'s 64-bit integers");
    }
  }

  /** A list. */
  record ListOf(Type item) implements Type {}

  /** An object whose keys are data, such as ids. */
  record MapOf(Type value) implements Type {}

  /** A message with numbered fields. */
  record Struct(String name, Role role, List<Field> fields) implements Type {
    static Struct wrapping(String name, Type inner) {
      String field =
          inner instanceof ListOf ? "items" : inner instanceof MapOf ? "entries" : "value";
      return new Struct(
          name, Role.WRAPPER, List.of(new Field(field, field, 1, inner, Field.Absent.NEVER, null)));
    }

    /** The part of {@code value} that belongs in this field; null if the field is left unset. */
    public @Nullable Object get(Field field, @Nullable Object value) {
      Object held =
          switch (role) {
            case RECORD -> Trees.map(value).get(field.key());
            case WRAPPER -> value;
            case CHOICE, NULLABLE_CHOICE ->
                field.type().accepts(value)
                        && !(field.type() == Scalar.DOUBLE
                            && !(value instanceof Double)
                            && hasIntegers())
                    ? value
                    : null;
          };
      if (held == null) {
        return role == Role.RECORD && field.holdsNull() && Trees.map(value).containsKey(field.key())
            ? Null.VALUE
            : null;
      }
      return held;
    }

    private boolean hasIntegers() {
      for (Field field : fields) {
        if (field.type() instanceof Whole) {
          return true;
        }
      }
      return false;
    }

    /**
     * Rebuilds the tree from decoded fields. In {@code read}, null is a field that was unset, and
     * {@link Null} is one that held a null.
     */
    public @Nullable Object assemble(@Nullable Object[] read) {
      if (role != Role.RECORD) {
        for (Object value : read) {
          if (value != null) {
            return Null.unwrap(value);
          }
        }
        return role == Role.WRAPPER ? fields.get(0).whenAbsent() : null;
      }
      Map<String, @Nullable Object> record = new LinkedHashMap<>();
      for (int i = 0; i < read.length; i++) {
        Field field = fields.get(i);
        if (read[i] != null) {
          record.put(field.key(), Null.unwrap(read[i]));
        } else if (field.absent() != Field.Absent.MISSING) {
          record.put(field.key(), field.whenAbsent());
        }
      }
      return record;
    }

    /** The comment that explains this struct in a schema file; null for a plain record. */
    @Nullable String remark() {
      return switch (role) {
        case RECORD -> null;
        case WRAPPER -> "Stands for its one field.";
        case CHOICE -> "One field is set.";
        case NULLABLE_CHOICE -> "One field is set, or none for null.";
      };
    }

    String comment() {
      return remark() == null ? "" : "// " + remark() + "\n";
    }

    public boolean isChoice() {
      return role == Role.CHOICE || role == Role.NULLABLE_CHOICE;
    }
  }

  /** What a struct stands for. */
  enum Role {
    /** An object, with a field for each key. */
    RECORD,
    /** The value of its only field, wrapped because the format needs a message there. */
    WRAPPER,
    /** Whichever one of its fields is set. */
    CHOICE,
    /** Likewise, or null if none is. */
    NULLABLE_CHOICE
  }

  /** Stands for a null in the data, in places where Java's null means that a field is unset. */
  enum Null {
    VALUE;

    public static Object wrap(@Nullable Object value) {
      return value == null ? VALUE : value;
    }

    static @Nullable Object unwrap(@Nullable Object value) {
      return value == VALUE ? null : value;
    }
  }

  /** Whether a value is of this kind; it tells the alternatives of a choice apart. */
  default boolean accepts(@Nullable Object value) {
    if (this instanceof Scalar scalar) {
      return switch (scalar) {
        case BOOL -> value instanceof Boolean;
        case DOUBLE -> value instanceof Number;
        case STRING -> value instanceof String;
      };
    }
    if (this instanceof Struct struct && struct.role == Role.WRAPPER) {
      return struct.fields.get(0).type().accepts(value);
    }
    if (this instanceof Whole) {
      return value instanceof Long || value instanceof BigInteger;
    }
    return this instanceof ListOf ? value instanceof List : value instanceof Map;
  }

  /** The structs in a type, each after those that it uses. */
  default List<Struct> structs() {
    List<Struct> all = new ArrayList<>();
    if (this instanceof Struct struct) {
      struct.fields.forEach(field -> all.addAll(field.type().structs()));
      all.add(struct);
    }
    return this instanceof ListOf list
        ? list.item.structs()
        : this instanceof MapOf map ? map.value.structs() : all;
  }
}
