package dev.bakeoff.mapping;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The shape of the values at one place in the data. */
public sealed interface Type {
  /** A single value that is no integer. Only a user's schema has the last two. */
  enum Scalar implements Type {
    BOOL,
    DOUBLE,
    STRING,
    FLOAT,
    /** In the tree it is text with one character for each byte. */
    BYTES
  }

  /** One of Thrift's enums, which the tree holds as a number. */
  record Enumeration(String className) implements Type {}

  /**
   * An integer.
   *
   * @param bits the width of the smallest signed integer that holds every value; may be over 64
   * @param packing the Protocol Buffers encoding that takes the fewest bytes; null if none can
   * @param widest the path and value that need those bits
   */
  record Whole(int bits, @Nullable Packing packing, String widestPath, String widest)
      implements Type {
    /** An integer whose width a user's schema declares. */
    public static Whole declared(int bits, @Nullable Packing packing) {
      return new Whole(bits, packing, "", "");
    }

    public CannotHold tooWide(String format) {
      return new CannotHold(
          widestPath, widest + " does not fit in " + format + "'s 64-bit integers");
    }
  }

  /** A list. */
  record ListOf(Type item, Form form) implements Type {
    /** What a user's schema may say about a list. */
    public enum Form {
      PLAIN,
      /** Protocol Buffers gives each number its own tag. */
      UNPACKED,
      /** Thrift's set, whose order is not kept. */
      SET
    }

    public ListOf(Type item) {
      this(item, Form.PLAIN);
    }

    /** Whether Protocol Buffers writes all its items under one tag. */
    public boolean isPacked() {
      return form != Form.UNPACKED
          && !(item instanceof Struct)
          && item != Scalar.STRING
          && item != Scalar.BYTES;
    }
  }

  /** An object whose keys are data, such as ids. */
  record MapOf(Type key, Type value) implements Type {
    public MapOf(Type value) {
      this(Scalar.STRING, value);
    }

    /** The value that a key stands for. In the tree every key is text. */
    public Object keyValue(String text) {
      return key.parse(text);
    }
  }

  /**
   * A message, with its fields in the order of their numbers. One from a user's schema may contain
   * itself, so it must not be compared or used as a key.
   */
  record Struct(String name, Role role, List<Field> fields) implements Type {
    public static Struct wrapping(String name, Type inner) {
      String field =
          inner instanceof ListOf ? "items" : inner instanceof MapOf ? "entries" : "value";
      return new Struct(
          name, Role.WRAPPER, List.of(new Field(field, field, 1, inner, Field.Absent.NEVER, null)));
    }

    /** The position of the field with this number, which must be there. */
    public int indexOf(int number) {
      if (number > 0 && number <= fields.size() && fields.get(number - 1).number() == number) {
        return number - 1;
      }
      int low = 0;
      int high = fields.size() - 1;
      while (low < high) {
        int middle = (low + high) / 2;
        if (fields.get(middle).number() < number) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      return low;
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
    public @Nullable String remark() {
      return switch (role) {
        case RECORD -> null;
        case WRAPPER -> "Stands for its one field.";
        case CHOICE -> "One field is set.";
        case NULLABLE_CHOICE -> "One field is set, or none for null.";
      };
    }

    public String comment() {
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
        case DOUBLE, FLOAT -> value instanceof Number;
        case STRING, BYTES -> value instanceof String;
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

  /** Reads a single value of this type, as {@link String#valueOf(Object)} wrote it. */
  default Object parse(String text) {
    if (this instanceof Scalar scalar) {
      return switch (scalar) {
        case BOOL -> Boolean.valueOf(text);
        case DOUBLE, FLOAT -> Double.valueOf(text);
        case STRING, BYTES -> text;
      };
    }
    // Up to 18 digits always fit in a long.
    return text.length() <= 18 ? Long.valueOf(text) : Trees.integer(new BigInteger(text));
  }

  /** The structs in an inferred type, each after those that it uses. */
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
