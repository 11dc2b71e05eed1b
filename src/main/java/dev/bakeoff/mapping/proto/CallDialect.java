package dev.bakeoff.mapping.proto;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.google.protobuf.Descriptors.FieldDescriptor;
import dev.bakeoff.mapping.Misfit;
import dev.bakeoff.mapping.Trees;
import dev.bakeoff.mapping.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * JSON as people write it for a call, and as a rival of a gRPC server answers one. In both, a
 * number is rounded to a float or a double, as any gRPC program would round it.
 */
enum CallDialect implements ProtoFit.Dialect {
  /** A variable does not know its field's type, so 7 may fill a text, and "true" a flag. */
  REQUEST,
  /** A key that holds null says nothing, so the message need not have such a field. */
  REPLY;

  /** A number that keeps its spelling, since 1e5 may be an id that is meant as text. */
  private static final class Numeral extends BigDecimal {
    private static final long serialVersionUID = 1L;
    private final String text;

    Numeral(JsonParser in) throws IOException {
      super(in.getText());
      text = in.getText();
    }

    @Override
    public String toString() {
      return text;
    }
  }

  /** Reads the value at the parser's current token. */
  static @Nullable Object tree(JsonParser in) throws IOException {
    return switch (in.currentToken()) {
      case START_OBJECT -> {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (String key = in.nextFieldName(); key != null; key = in.nextFieldName()) {
          in.nextToken();
          if (members.put(key, tree(in)) != null) {
            throw new JsonParseException("it has the key " + Trees.show(key) + " twice");
          }
        }
        yield members;
      }
      case START_ARRAY -> {
        List<@Nullable Object> items = new ArrayList<>();
        while (in.nextToken() != JsonToken.END_ARRAY) {
          items.add(tree(in));
        }
        yield items;
      }
      case VALUE_NUMBER_INT -> in.getTextLength() <= 18 ? in.getLongValue() : numeral(in);
      case VALUE_NUMBER_FLOAT -> numeral(in);
      case VALUE_TRUE, VALUE_FALSE -> in.getBooleanValue();
      case VALUE_NULL -> null;
      default -> in.getText();
    };
  }

  private static Object numeral(JsonParser in) throws IOException {
    try {
      return new Numeral(in);
    } catch (NumberFormatException hugeExponent) {
      return in.getText();
    }
  }

  @Override
  public String read(@Nullable Object value) {
    String text = Values.text(value);
    // Decoders drop the spare bits of the last character, so "k10" and "k11" would be one key.
    String digits = text.replace("=", "").replace('-', '+').replace('_', '/');
    return Values.base64(text)
        .filter(bytes -> inBase64(bytes).equals(digits))
        .orElseThrow(() -> Misfit.notA(value, "bytes in Base64"));
  }

  private static String inBase64(String bytes) {
    return Base64.getEncoder().withoutPadding().encodeToString(Trees.bytes(bytes));
  }

  @Override
  public @Nullable Object meant(FieldDescriptor field, @Nullable Object written) {
    boolean lacksQuotes =
        this == REQUEST && (written instanceof Number || written instanceof Boolean);
    return switch (field.getJavaType()) {
      case STRING -> lacksQuotes ? String.valueOf(written) : written;
      case BYTE_STRING -> lacksQuotes ? inBase64(String.valueOf(written)) : written;
      case BOOLEAN -> this == REQUEST ? Values.spelledFlag(written) : written;
      case FLOAT, DOUBLE -> rounded(field, written);
      case INT, LONG, ENUM -> written instanceof Numeral numeral ? numeral.text : written;
      case MESSAGE -> written;
    };
  }

  @Override
  public boolean passesOver(@Nullable Object value) {
    return this == REPLY && value == null;
  }

  private static @Nullable Object rounded(FieldDescriptor field, @Nullable Object written) {
    if (!(Values.spelledNumber(written) instanceof Number number) || number instanceof Double) {
      return written;
    }
    double held =
        field.getJavaType() == FieldDescriptor.JavaType.FLOAT
            ? Float.parseFloat(number.toString())
            : Double.parseDouble(number.toString());
    // One that is out of range is left as it is, to be refused.
    return Double.isFinite(held) ? (Object) held : written;
  }
}
