package dev.bakeoff.format.binding;

import dev.bakeoff.format.tree.Trees;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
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

  /** A value that is already in the stored form is returned as it is. */
  static @Nullable Object raw(Schema schema, @Nullable Object value) {
    if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
      boolean isNumber =
          Values.spelledNumber(value) instanceof Number number
              && Double.isFinite(number.doubleValue());
      return isNumber
          ? decimal(schema, decimal, new BigDecimal(String.valueOf(value)))
          : storedDecimal(decimal, value);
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
   * Text that people can read, such as "N/A" or "12,50", is a mistake and not a decimal's bytes.
   */
  private static Object storedDecimal(LogicalTypes.Decimal type, @Nullable Object value) {
    if (!(value instanceof String text)
        || text.matches("[ -~]*")
        || new BigDecimal(new BigInteger(Trees.bytes(text))).precision() > type.getPrecision()) {
      throw Misfit.notA(value, "a decimal such as 12.50");
    }
    return text;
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
  private static String uuid(Schema schema, String text) {
    if (!text.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")) {
      if (schema.getType() == Schema.Type.FIXED) {
        return text;
      }
      throw Misfit.notA(text, "a UUID");
    }
    return schema.getType() == Schema.Type.FIXED
        ? Trees.ofBytes(HexFormat.of().parseHex(text.replace("-", "")))
        : text.toLowerCase(Locale.ROOT);
  }

  private static String decimal(Schema schema, LogicalTypes.Decimal type, BigDecimal number) {
    try {
      Conversions.DecimalConversion conversion = new Conversions.DecimalConversion();
      return schema.getType() == Schema.Type.FIXED
          ? Trees.ofBytes(conversion.toFixed(number, schema, type).bytes())
          : Trees.ofBytes(conversion.toBytes(number, schema, type));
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
