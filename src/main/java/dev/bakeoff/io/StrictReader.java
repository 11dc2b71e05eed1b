package dev.bakeoff.io;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.jr.ob.api.ValueReader;
import com.fasterxml.jackson.jr.ob.impl.JSONReader;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Words;
import java.io.IOException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Collection;
import java.util.Map;

/**
 * Refuses a value of the wrong type, and names its field. Left to itself, jackson-jr would read
 * {@code 1.5} as the whole number 1, and {@code "fast"} as the number 0.
 */
final class StrictReader extends ValueReader {
  private final ValueReader standard;

  StrictReader(Class<?> type, ValueReader standard) {
    super(type);
    this.standard = standard;
  }

  @Override
  @SuppressWarnings({"unchecked", "rawtypes"})
  public Object read(JSONReader reader, JsonParser in) throws IOException {
    Class<?> type = valueType();
    JsonToken token = in.currentToken();
    if (type == Double.class && token == JsonToken.VALUE_NULL) {
      return Double.NaN;
    } else if (type == double.class || type == Double.class) {
      require(token.isNumeric() && Double.isFinite(in.getDoubleValue()), "a number", in);
    } else if (type == int.class || type == Integer.class) {
      require(isWhole(in) && in.getNumberValue() instanceof Integer, "a whole number", in);
    } else if (type == long.class || type == Long.class) {
      require(isWhole(in), "a whole number", in);
    } else if (type == boolean.class || type == Boolean.class) {
      require(token.isBoolean(), "true or false", in);
    } else if (Collection.class.isAssignableFrom(type)) {
      require(token == JsonToken.START_ARRAY, "a list", in);
    } else if (type.isRecord() || Map.class.isAssignableFrom(type)) {
      require(token == JsonToken.START_OBJECT, "an object", in);
    } else if (type == Instant.class) {
      return instant(in);
    } else if (type == String.class || type.isEnum()) {
      require(token.isScalarValue() && token != JsonToken.VALUE_NULL, "text", in);
    }
    return type.isEnum() ? Words.parse((Class) type, in.getText()) : standard.read(reader, in);
  }

  private static boolean isWhole(JsonParser in) throws IOException {
    return in.hasToken(JsonToken.VALUE_NUMBER_INT)
        && in.getNumberType() != JsonParser.NumberType.BIG_INTEGER;
  }

  private static Instant instant(JsonParser in) throws IOException {
    try {
      return Instant.parse(in.getText());
    } catch (DateTimeParseException e) {
      throw wrongType("a time such as 2026-01-31T12:00:00Z", in);
    }
  }

  private static void require(boolean holds, String expected, JsonParser in) {
    if (!holds) {
      throw wrongType(expected, in);
    }
  }

  private static BadInput wrongType(String expected, JsonParser in) {
    JsonStreamContext place = in.getParsingContext();
    while (place != null && place.getCurrentName() == null) {
      place = place.getParent();
    }
    String field = place == null ? "the JSON" : "\"" + place.getCurrentName() + "\"";
    return new BadInput(field + " must be " + expected);
  }
}
