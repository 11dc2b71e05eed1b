package dev.bakeoff.mapping.proto;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import dev.bakeoff.mapping.Misfit;
import dev.bakeoff.mapping.Trees;
import dev.bakeoff.mapping.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The messages that have a form of their own in JSON, such as a timestamp's text. */
final class WellKnownTypes {
  private static final String PACKAGE = "google.protobuf";
  static final String NULL_VALUE = PACKAGE + ".NullValue";
  private static final String VALUE = "Value";
  private static final Set<String> NAMES =
      Set.of(
          "Timestamp",
          "Duration",
          "FieldMask",
          "Any",
          "Struct",
          "ListValue",
          VALUE,
          "BoolValue",
          "BytesValue",
          "StringValue",
          "DoubleValue",
          "FloatValue",
          "Int32Value",
          "Int64Value",
          "UInt32Value",
          "UInt64Value");
  private static final Pattern DURATION = Pattern.compile("-?\\d{1,12}(\\.\\d{1,9})?s");
  private static final long LONGEST_SECONDS = 315_576_000_000L;

  private final ProtoFit fit;
  private final ProtoFiles files;
  private final Map<Descriptor, ProtobufCodec> packers = new HashMap<>();

  WellKnownTypes(ProtoFit fit, ProtoFiles files) {
    this.fit = fit;
    this.files = files;
  }

  static boolean hasOwnForm(Descriptor type) {
    return type.getFile().getPackage().equals(PACKAGE) && NAMES.contains(type.getName());
  }

  /** Whether null is a value of this field. In any other, it means that the field is not set. */
  static boolean holdsNull(FieldDescriptor field) {
    return !field.isRepeated()
        && switch (field.getJavaType()) {
          case MESSAGE -> field.getMessageType().getFullName().equals(PACKAGE + "." + VALUE);
          case ENUM -> field.getEnumType().getFullName().equals(NULL_VALUE);
          default -> false;
        };
  }

  Map<String, @Nullable Object> fit(Descriptor type, @Nullable Object value) {
    if (type.getName().equals(VALUE)) {
      FieldDescriptor kind = type.findFieldByName(kindOf(value));
      return Map.of(kind.getName(), fit.field(kind, value));
    }
    FieldDescriptor first = type.getFields().get(0);
    Map<String, Object> given =
        switch (type.getName()) {
          case "Timestamp" -> timestamp(value);
          case "Duration" -> duration(value);
          case "FieldMask" -> mask(value);
          case "Any" -> any(value);
          // The rest stand for their one field.
          default -> Map.of(first.getName(), fit.field(first, value));
        };
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    for (FieldDescriptor field : type.getFields()) {
      Object held = given.get(field.getName());
      if (held != null && !ProtoFit.isZero(held)) {
        members.put(field.getName(), held);
      }
    }
    return members;
  }

  private static String kindOf(@Nullable Object value) {
    if (value == null) {
      return "null_value";
    }
    if (value instanceof Map || value instanceof List) {
      return value instanceof Map ? "struct_value" : "list_value";
    }
    return value instanceof Number
        ? "number_value"
        : value instanceof String ? "string_value" : "bool_value";
  }

  private static Map<String, Object> timestamp(@Nullable Object value) {
    try {
      Instant moment = OffsetDateTime.parse(value instanceof String text ? text : "").toInstant();
      int year = moment.atOffset(ZoneOffset.UTC).getYear();
      if (year < 1 || year > 9999) {
        throw Misfit.notA(value, "in the years 1 to 9999");
      }
      return Map.of("seconds", moment.getEpochSecond(), "nanos", (long) moment.getNano());
    } catch (DateTimeException e) {
      throw Misfit.notA(value, "a timestamp such as 2024-05-01T12:00:00Z");
    }
  }

  private static Map<String, Object> duration(@Nullable Object value) {
    if (value instanceof String text && DURATION.matcher(text).matches()) {
      BigDecimal seconds = new BigDecimal(text.substring(0, text.length() - 1));
      if (Math.abs(seconds.longValue()) <= LONGEST_SECONDS) {
        return Map.of(
            "seconds",
            seconds.longValue(),
            "nanos",
            seconds.remainder(BigDecimal.ONE).movePointRight(9).longValue());
      }
    }
    throw Misfit.notA(value, "a duration such as 1.5s");
  }

  private static Map<String, Object> mask(@Nullable Object value) {
    return Map.of(
        "paths",
        Stream.of(Values.text(value).split(",", -1))
            .filter(path -> !path.isEmpty())
            .map(path -> path.replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT))
            .toList());
  }

  /** An Any holds its message as bytes, which no codec looks into. */
  private Map<String, Object> any(@Nullable Object value) {
    Map<String, @Nullable Object> members = new LinkedHashMap<>(Values.object(value, "Any"));
    if (members.isEmpty()) {
      return Map.of();
    }
    if (!(members.remove("@type") instanceof String url)) {
      throw Misfit.missing("@type", "Any");
    }
    Descriptor type = files.packedAs(url);
    if (type == null) {
      throw Misfit.notA(url, "a message of the schema or its imports").under(Trees.step("@type"));
    }
    Object packed;
    if (hasOwnForm(type)) {
      packed = Values.member("value", members.remove("value"), each -> fit(type, each));
      if (!members.isEmpty()) {
        throw Misfit.noField(members.keySet().iterator().next(), "Any", List.of());
      }
    } else {
      packed = fit.message(type, members);
    }
    try {
      byte[] bytes =
          packers
              .computeIfAbsent(type, each -> new ProtobufCodec(ProtoTypes.of(each)))
              .encode(packed);
      return Map.of("type_url", url, "value", Trees.ofBytes(bytes));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
