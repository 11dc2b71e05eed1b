package dev.bakeoff.trial;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.bakeoff.io.Hashes;
import dev.bakeoff.io.Json;
import dev.bakeoff.text.Excerpts;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The values in a JSON text or in JSON Lines. Spacing, escapes, the order of keys and the spelling
 * of numbers make no difference. Numbers are compared exactly.
 */
public final class JsonValues {
  private static final int SHOWN_CHARACTERS = 70;
  private static final ObjectMapper MAPPER =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
                  .build())
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private final List<JsonNode> values;

  private JsonValues(List<JsonNode> values) {
    this.values = values;
  }

  /** Throws {@link JsonProcessingException} if the text is not JSON. */
  public static JsonValues read(InputStream text) throws IOException {
    List<JsonNode> values = new ArrayList<>();
    try (JsonParser parser = MAPPER.createParser(text)) {
      while (parser.nextToken() != null) {
        values.add(MAPPER.readTree(parser));
      }
    } catch (CharConversionException | NumberFormatException e) {
      throw new JsonParseException(null, e.getMessage(), e);
    }
    if (values.isEmpty()) {
      throw new JsonParseException("it is empty");
    }
    return new JsonValues(values);
  }

  /** Where {@code actual} first differs from these values, as "at /a/0", and both sides below. */
  public Optional<String> firstDifference(JsonValues actual) {
    int count = Math.max(values.size(), actual.values.size());
    for (int i = 0; i < count; i++) {
      if (!same(value(i), actual.value(i))) {
        return Optional.of(
            (count > 1 ? "in value " + (i + 1) + " " : "") + locate("", value(i), actual.value(i)));
      }
    }
    return Optional.empty();
  }

  /** It is equal for values between which {@link #firstDifference} finds none. */
  public String digest() {
    return Hashes.sha256(values.stream().map(JsonValues::spelling).collect(joining("\n")))
        .substring(0, 16);
  }

  private static String spelling(JsonNode node) {
    if (node.isObject()) {
      return node.properties().stream()
          .map(member -> Json.line(member.getKey()) + spelling(member.getValue()))
          .sorted()
          .collect(joining(",", "{", "}"));
    }
    if (node.isArray()) {
      return node.valueStream().map(JsonValues::spelling).collect(joining(",", "[", "]"));
    }
    return node.isNumber() ? node.decimalValue().stripTrailingZeros().toString() : node.toString();
  }

  private JsonNode value(int index) {
    return index < values.size() ? values.get(index) : MAPPER.missingNode();
  }

  private static boolean same(JsonNode expected, JsonNode actual) {
    return expected.equals(JsonValues::compareScalars, actual);
  }

  private static int compareScalars(JsonNode one, JsonNode other) {
    if (one.isNumber() && other.isNumber()) {
      return one.decimalValue().compareTo(other.decimalValue());
    }
    return one.equals(other) ? 0 : 1;
  }

  /** Descends to the innermost values that differ. */
  private static String locate(String path, JsonNode expected, JsonNode actual) {
    if (expected.isObject() && actual.isObject()) {
      Set<String> keys = new LinkedHashSet<>();
      expected.fieldNames().forEachRemaining(keys::add);
      actual.fieldNames().forEachRemaining(keys::add);
      for (String key : keys) {
        if (!same(expected.path(key), actual.path(key))) {
          return locate(path + "/" + key, expected.path(key), actual.path(key));
        }
      }
    } else if (expected.isArray() && actual.isArray()) {
      for (int i = 0; i < Math.max(expected.size(), actual.size()); i++) {
        if (!same(expected.path(i), actual.path(i))) {
          return locate(path + "/" + i, expected.path(i), actual.path(i));
        }
      }
    }
    String place = path.isEmpty() ? "the top" : Excerpts.visible(path.getBytes(UTF_8));
    return "at " + place + "\n" + sides(expected, actual);
  }

  private static String sides(JsonNode expected, JsonNode actual) {
    boolean sameKind = expected.getNodeType() == actual.getNodeType();
    return sameKind && (expected.isTextual() || isLong(expected))
        ? Excerpts.difference(
            expected.toString().getBytes(UTF_8), actual.toString().getBytes(UTF_8))
        : "expected: " + shown(expected) + "\n     got: " + shown(actual);
  }

  private static boolean isLong(JsonNode value) {
    return value.toString().length() > SHOWN_CHARACTERS;
  }

  private static String shown(JsonNode value) {
    if (value.isMissingNode()) {
      return "(nothing)";
    }
    return isLong(value) ? value.toString().substring(0, SHOWN_CHARACTERS) + "…" : value.toString();
  }
}
