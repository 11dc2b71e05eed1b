package dev.bakeoff.mapping.proto;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumDescriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.OneofDescriptor;
import dev.bakeoff.mapping.Misfit;
import dev.bakeoff.mapping.Packing;
import dev.bakeoff.mapping.Trees;
import dev.bakeoff.mapping.Values;
import dev.bakeoff.text.Words;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Fits data to a message by Protocol Buffers' JSON mapping. The result has each field that will be
 * on the wire under its declared name, with enums as numbers and well-known types as messages.
 *
 * <p>The library's {@code JsonFormat} cannot stand in for this, because it changes data without a
 * word. It rounds numbers to fit, takes 5 for "5" and [7] for 7, and moves 31 February to March.
 */
public final class ProtoFit {
  private static final List<Object> ZEROS = List.of(0L, 0.0, false, "", List.of(), Map.of());
  private static final Map<FieldDescriptor.Type, String> TYPE_NAMES =
      Stream.of(FieldDescriptor.Type.values()).collect(toMap(type -> type, Words::of));

  private final WellKnownTypes wellKnown;
  private final Dialect dialect;
  private final boolean omitDefaults;
  private final Map<Descriptor, Map<String, FieldDescriptor>> fieldsByKey = new HashMap<>();

  /** How the data writes the values that can be written in several ways. */
  public interface Dialect {
    /** Fits the value of the field with this key. */
    default @Nullable Object field(String key, @Nullable Object value, Values.Fit fit) {
      return Values.member(key, value, fit);
    }

    /** Reads the value of a field of bytes. */
    String read(@Nullable Object value);

    /** What one value stands for in this field. */
    default @Nullable Object meant(FieldDescriptor field, @Nullable Object written) {
      return written;
    }

    /** Whether a key that the message lacks is no mistake, if it has this value. */
    default boolean passesOver(@Nullable Object value) {
      return false;
    }
  }

  public ProtoFit(ProtoFiles files, Dialect dialect, boolean omitDefaults) {
    this.dialect = dialect;
    this.wellKnown = new WellKnownTypes(this, files);
    this.omitDefaults = omitDefaults;
  }

  Map<String, @Nullable Object> message(Descriptor type, @Nullable Object value) {
    return WellKnownTypes.hasOwnForm(type)
        ? wellKnown.fit(type, value)
        : members(type, Values.object(value, type.getName()));
  }

  /** A list fits a message whose only field is repeated, which is how the format holds one. */
  public static boolean holdsList(Descriptor type) {
    List<FieldDescriptor> fields = type.getFields();
    return fields.size() == 1 && fields.get(0).isRepeated() && !fields.get(0).isMapField();
  }

  /** Fits a whole document, which unlike a message inside one may be a list. */
  public Map<String, @Nullable Object> document(Descriptor type, @Nullable Object value) {
    if (!(value instanceof List<?> items && holdsList(type))) {
      return message(type, value);
    }
    FieldDescriptor only = type.getFields().get(0);
    return items.isEmpty() ? Map.of() : Map.of(only.getName(), field(only, items));
  }

  private Map<String, @Nullable Object> members(
      Descriptor type, Map<String, @Nullable Object> given) {
    Map<String, FieldDescriptor> known = fieldsByKey.computeIfAbsent(type, ProtoFit::byKey);
    Map<String, @Nullable Object> fitted = new LinkedHashMap<>();
    // The key that has set each field, or each oneof.
    Map<Object, String> setBy = new HashMap<>();
    given.forEach(
        (key, value) -> {
          FieldDescriptor field = known.get(key);
          if (field == null) {
            if (dialect.passesOver(value)) {
              return;
            }
            throw Misfit.noField(key, type.getName(), known.keySet());
          }
          if (value == null && !WellKnownTypes.holdsNull(field)) {
            return;
          }
          OneofDescriptor oneOf = field.getRealContainingOneof();
          String earlier = setBy.put(oneOf == null ? field : oneOf, key);
          if (earlier != null) {
            String what = oneOf == null ? "this field" : "the oneof " + oneOf.getName();
            throw new Misfit(Trees.show(earlier) + " has already set " + what)
                .under(Trees.step(key));
          }
          Object held = requireNonNull(dialect.field(key, value, each -> field(field, each)));
          if (!isLeftOut(field, held)) {
            fitted.put(field.getName(), held);
          }
        });
    for (FieldDescriptor field : type.getFields()) {
      if (field.isRequired() && !fitted.containsKey(field.getName())) {
        throw Misfit.missing(field.getName(), type.getName());
      }
    }
    return fitted;
  }

  private static Map<String, FieldDescriptor> byKey(Descriptor type) {
    Map<String, FieldDescriptor> fields = new LinkedHashMap<>();
    type.getFields().forEach(field -> fields.put(field.getName(), field));
    type.getFields().forEach(field -> fields.putIfAbsent(field.getJsonName(), field));
    return fields;
  }

  private boolean isLeftOut(FieldDescriptor field, Object held) {
    if (!field.hasPresence()) {
      return isZero(held);
    }
    return omitDefaults
        && field.hasDefaultValue()
        && !field.isRequired()
        && field.getRealContainingOneof() == null
        && held.equals(defaultOf(field));
  }

  static boolean isZero(Object held) {
    return ZEROS.contains(held);
  }

  private static Object defaultOf(FieldDescriptor field) {
    Object value = field.getDefaultValue();
    return switch (field.getJavaType()) {
      case INT, LONG ->
          Packing.valueOf(field.getType().name()).widen(Trees.number(value).longValue());
      case FLOAT -> Trees.number(value).doubleValue();
      case ENUM -> (long) ((EnumValueDescriptor) value).getNumber();
      case BYTE_STRING -> ((ByteString) value).toString(ISO_8859_1);
      default -> value;
    };
  }

  Object field(FieldDescriptor field, @Nullable Object value) {
    if (field.isMapField()) {
      FieldDescriptor key = field.getMessageType().findFieldByNumber(1);
      FieldDescriptor member = field.getMessageType().findFieldByNumber(2);
      boolean flags = key.getType() == FieldDescriptor.Type.BOOL;
      return Values.map(
          value,
          text -> single(key, flags ? Values.spelledFlag(text) : text),
          each -> single(member, each));
    }
    return field.isRepeated()
        ? Values.list(value, each -> single(field, each))
        : single(field, value);
  }

  private Object single(FieldDescriptor field, @Nullable Object written) {
    Object value = dialect.meant(field, written);
    String type = requireNonNull(TYPE_NAMES.get(field.getType()));
    return switch (field.getType()) {
      case MESSAGE -> message(field.getMessageType(), value);
      case GROUP -> throw new Misfit("Bakeoff cannot write a group; make it a message");
      case ENUM -> symbol(field, value);
      case BOOL -> Values.flag(value);
      case STRING -> Values.text(value);
      case BYTES -> dialect.read(value);
      case DOUBLE -> Values.real(Values.spelledNumber(value));
      case FLOAT -> Values.single(Values.spelledNumber(value));
      case INT32, SINT32, SFIXED32 -> Values.integer(Values.spelledNumber(value), 32, true, type);
      case UINT32, FIXED32 -> Values.integer(Values.spelledNumber(value), 32, false, type);
      case INT64, SINT64, SFIXED64 -> Values.integer(Values.spelledNumber(value), 64, true, type);
      case UINT64, FIXED64 -> Values.integer(Values.spelledNumber(value), 64, false, type);
    };
  }

  private static Object symbol(FieldDescriptor field, @Nullable Object value) {
    EnumDescriptor type = field.getEnumType();
    if (value == null && type.getFullName().equals(WellKnownTypes.NULL_VALUE)) {
      return 0L;
    }
    if (value instanceof String name && type.findValueByName(name) != null) {
      return (long) type.findValueByName(name).getNumber();
    }
    if (Values.spelledNumber(value) instanceof Number given) {
      Number number = Values.integer(given, 32, true, "an enum");
      if (!field.legacyEnumFieldTreatedAsClosed()
          || type.findValueByNumber(number.intValue()) != null) {
        return number;
      }
    }
    throw Misfit.notA(value, "a value of the enum " + type.getName());
  }
}
