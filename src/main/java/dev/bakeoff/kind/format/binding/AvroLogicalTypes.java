package dev.bakeoff.kind.format.binding;

import dev.bakeoff.mapping.Misfit;
import dev.bakeoff.mapping.Trees;
import dev.bakeoff.mapping.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Conversions;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Reads dates, times and decimals as people write them, into what their logical type stores. */
final class AvroLogicalTypes {
  private AvroLogicalTypes() {}

  /** The bytes that it works out are an array. What it has no rule for is returned as it is. */
  static @Nullable Object raw(Schema schema, @Nullable Object value, ByteFields bytes) {
    if (schema.getLogicalType() instanceof LogicalTypes.Decimal
        || schema.getLogicalType() instanceof LogicalTypes.BigDecimal) {
      boolean isNumber =
          Values.spelledNumber(value) instanceof Number number
              && Double.isFinite(number.doubleValue());
      return isNumber
          ? decimal(schema, new BigDecimal(String.valueOf(value)))
          : storedDecimal(schema, value, bytes);
    }
    String type = schema.getLogicalType().getName();
    if (!(value instanceof String text)) {
      return value;
    }
    try {
      return switch (type.replaceFirst("-(millis|micros|nanos)$", "")) {
        case "date" -> LocalDate.parse(text).toEpochDay();
        case "time" ->
            ticks(type, LocalTime.parse(text).atDate(LocalDate.EPOCH).toInstant(ZoneOffset.UTC));
        case "timestamp" -> ticks(type, OffsetDateTime.parse(text).toInstant());
        case "local-timestamp" -> ticks(type, LocalDateTime.parse(text).toInstant(ZoneOffset.UTC));
        case "uuid" -> uuid(schema, text);
        default -> text;
      };
    } catch (DateTimeException e) {
      throw Misfit.notA(value, "a " + type + ", as a number or in ISO 8601");
    }
  }

  /**
   * Text that people can read, such as "N/A" or "12,50", is a mistake and not a decimal's bytes,
   * unless the user has said how bytes are written.
   */
  private static byte[] storedDecimal(Schema schema, @Nullable Object value, ByteFields bytes) {
    if (value instanceof String text && (bytes.chosen().isPresent() || !text.matches("[ -~]*"))) {
      byte[] stored = Trees.bytes(bytes.decode(text));
      if (stored.length > 0 && isDecimal(schema, stored)) {
        return stored;
      }
    }
    throw Misfit.notA(value, "a decimal such as 12.50" + bytes.hint(value));
  }

  private static boolean isDecimal(Schema schema, byte[] stored) {
    if (schema.getLogicalType() instanceof LogicalTypes.Decimal type) {
      return new BigDecimal(new BigInteger(stored)).precision() <= type.getPrecision();
    }
    try {
      BigDecimal number =
          new Conversions.BigDecimalConversion()
              .fromBytes(ByteBuffer.wrap(stored), schema, schema.getLogicalType());
      return Arrays.equals(decimal(schema, number), stored);
    } catch (RuntimeException malformed) {
      return false;
    }
  }

  private static Object ticks(String type, Instant moment) {
    BigDecimal seconds =
        BigDecimal.valueOf(moment.getEpochSecond()).add(BigDecimal.valueOf(moment.getNano(), 9));
    BigDecimal ticks =
        seconds.movePointRight(type.endsWith("millis") ? 3 : type.endsWith("micros") ? 6 : 9);
    if (ticks.stripTrailingZeros().scale() > 0) {
      throw new Misfit(moment + " would lose digits in a " + type);
    }
    return Trees.integer(ticks.toBigInteger());
  }

  /** Generated code holds a UUID as an object, and writes it in lower case. */
  private static Object uuid(Schema schema, String text) {
    if (!ByteSpelling.UUID.matcher(text).matches()) {
      if (schema.getType() == Schema.Type.FIXED) {
        return text;
      }
      throw Misfit.notA(text, "a UUID");
    }
    return schema.getType() == Schema.Type.FIXED
        ? HexFormat.of().parseHex(text.replace("-", ""))
        : text.toLowerCase(Locale.ROOT);
  }

  private static byte[] decimal(Schema schema, BigDecimal number) {
    if (!(schema.getLogicalType() instanceof LogicalTypes.Decimal type)) {
      return new Conversions.BigDecimalConversion()
          .toBytes(number, schema, schema.getLogicalType())
          .array();
    }
    try {
      Conversions.DecimalConversion conversion = new Conversions.DecimalConversion();
      return schema.getType() == Schema.Type.FIXED
          ? conversion.toFixed(number, schema, type).bytes()
          : conversion.toBytes(number, schema, type).array();
    } catch (AvroRuntimeException e) {
      throw new Misfit(
          number
              + " does not fit in a decimal of "
              + type.getPrecision()
              + " digits, "
              + type.getScale()
              + " of them after the point");
    }
  }
}
