package dev.bakeoff.mapping.proto;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonGenerator;
import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.Message;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Writes a message by Protocol Buffers' JSON mapping. Equal messages give equal text, since a map's
 * keys are sorted. Fields that the schema lacks are kept, as their bytes under {@code @unknown}.
 *
 * @param withDefaults whether a field is written that cannot tell its default from not being set
 */
record MessageWriter(JsonGenerator out, ProtoFiles files, boolean withDefaults) {
  private static final String UNKNOWN = "@unknown";

  void write(Descriptor type, ByteString bytes) throws IOException {
    message(parse(type, bytes));
  }

  private static Message parse(Descriptor type, ByteString bytes) throws IOException {
    return DynamicMessage.newBuilder(type).mergeFrom(bytes).buildPartial();
  }

  private void message(Message message) throws IOException {
    if (WellKnownTypes.hasOwnForm(message.getDescriptorForType())) {
      wellKnown(message);
    } else {
      out.writeStartObject();
      members(message);
      out.writeEndObject();
    }
  }

  private void members(Message message) throws IOException {
    for (FieldDescriptor field : message.getDescriptorForType().getFields()) {
      if ((withDefaults && !field.hasPresence())
          || (field.isRepeated()
              ? message.getRepeatedFieldCount(field) > 0
              : message.hasField(field))) {
        out.writeFieldName(field.getJsonName());
        field(field, message.getField(field));
      }
    }
    if (!message.getUnknownFields().isEmpty()) {
      out.writeBinaryField(UNKNOWN, message.getUnknownFields().toByteArray());
    }
  }

  private void field(FieldDescriptor field, Object value) throws IOException {
    if (field.isMapField()) {
      FieldDescriptor key = field.getMessageType().findFieldByNumber(1);
      FieldDescriptor member = field.getMessageType().findFieldByNumber(2);
      Map<String, Object> sorted = new TreeMap<>();
      for (Object each : (List<?>) value) {
        Message entry = (Message) each;
        sorted.put(spelled(key, entry.getField(key)), entry.getField(member));
      }
      out.writeStartObject();
      for (Map.Entry<String, Object> entry : sorted.entrySet()) {
        out.writeFieldName(entry.getKey());
        single(member, entry.getValue());
      }
      out.writeEndObject();
    } else if (field.isRepeated()) {
      out.writeStartArray();
      for (Object item : (List<?>) value) {
        single(field, item);
      }
      out.writeEndArray();
    } else {
      single(field, value);
    }
  }

  private static String spelled(FieldDescriptor field, Object value) {
    return switch (field.getType()) {
      case UINT32, FIXED32 -> Integer.toUnsignedString((Integer) value);
      case UINT64, FIXED64 -> Long.toUnsignedString((Long) value);
      default -> value.toString();
    };
  }

  private void single(FieldDescriptor field, Object value) throws IOException {
    switch (field.getJavaType()) {
      case MESSAGE -> message((Message) value);
      case BOOLEAN -> out.writeBoolean((Boolean) value);
      case INT -> out.writeNumber(spelled(field, value));
      case LONG, STRING -> out.writeString(spelled(field, value));
      case BYTE_STRING -> out.writeBinary(((ByteString) value).toByteArray());
      case FLOAT, DOUBLE -> {
        String text = value.toString();
        if (Double.isFinite(((Number) value).doubleValue())) {
          out.writeNumber(plain(text));
        } else {
          out.writeString(text);
        }
      }
      case ENUM -> {
        EnumValueDescriptor symbol = (EnumValueDescriptor) value;
        if (symbol.getType().getFullName().equals(WellKnownTypes.NULL_VALUE)) {
          out.writeNull();
        } else if (symbol.getIndex() < 0) {
          out.writeNumber(symbol.getNumber());
        } else {
          out.writeString(symbol.getName());
        }
      }
    }
  }

  /** As in JavaScript, ten million is 10000000 and not 1.0E7, so a captured one fits a path. */
  private static String plain(String number) {
    int mark = number.indexOf('E');
    if (mark < 0) {
      return number.endsWith(".0") ? number.substring(0, number.length() - 2) : number;
    }
    int exponent = Integer.parseInt(number.substring(mark + 1));
    return exponent < -6 || exponent > 20
        ? number
        : new BigDecimal(number).stripTrailingZeros().toPlainString();
  }

  private void wellKnown(Message message) throws IOException {
    List<FieldDescriptor> fields = message.getDescriptorForType().getFields();
    Object first = message.getField(fields.get(0));
    switch (message.getDescriptorForType().getName()) {
      case "Timestamp" -> out.writeString(moment((Long) first, nanos(message)));
      case "Duration" -> {
        BigDecimal seconds =
            BigDecimal.valueOf((Long) first).add(BigDecimal.valueOf(nanos(message), 9));
        out.writeString(seconds.toPlainString().replaceFirst("(\\.000)?(000)*$", "") + "s");
      }
      case "FieldMask" ->
          out.writeString(
              MessageType.inJsonNames(
                  ((List<?>) first).stream().map(String::valueOf).collect(joining(","))));
      case "Any" -> any((String) first, (ByteString) message.getField(fields.get(1)));
      default -> {
        // A Value stands for its field that is set, and the rest for their only field.
        FieldDescriptor held =
            fields.stream()
                .filter(message.getAllFields()::containsKey)
                .findAny()
                .orElse(fields.get(0));
        field(held, message.getField(held));
      }
    }
  }

  private static int nanos(Message time) {
    return (Integer) time.getField(time.getDescriptorForType().findFieldByNumber(2));
  }

  private static String moment(long seconds, int nanos) throws IOException {
    try {
      return Instant.ofEpochSecond(seconds, nanos).toString();
    } catch (DateTimeException | ArithmeticException e) {
      throw new IOException("a timestamp of " + seconds + " seconds is out of range", e);
    }
  }

  private void any(String url, ByteString bytes) throws IOException {
    Descriptor type = files.packedAs(url);
    out.writeStartObject();
    if (!url.isEmpty()) {
      out.writeStringField("@type", url);
    }
    if (type != null && WellKnownTypes.hasOwnForm(type)) {
      out.writeFieldName("value");
      write(type, bytes);
    } else if (type != null) {
      members(parse(type, bytes));
    } else if (!bytes.isEmpty()) {
      out.writeBinaryField(UNKNOWN, bytes.toByteArray());
    }
    out.writeEndObject();
  }
}
