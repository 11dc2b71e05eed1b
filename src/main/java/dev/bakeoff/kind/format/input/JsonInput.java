package dev.bakeoff.kind.format.input;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonEncoding;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.bakeoff.io.Json;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** JSON and JSON Lines; also the plain JSON in which workers are handed any input. */
public final class JsonInput {
  private static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .maxNumberLength(Reading.LONGEST_NUMBER)
                  .maxNestingDepth(Integer.MAX_VALUE)
                  .build())
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .disable(JsonWriteFeature.WRITE_NAN_AS_STRINGS)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .build();

  private final JsonParser in;
  private final @Nullable Source source;

  /** Without a source the text is Bakeoff's own, and needs no checks. */
  private JsonInput(JsonParser in, @Nullable Source source) {
    this.in = in;
    this.source = source;
  }

  /** Reads a user's JSON. Several top-level values, each on its own line, become one list. */
  static @Nullable Object read(Reader text, Source source, boolean lines) throws IOException {
    JsonParser in = FACTORY.createParser(text);
    try {
      List<@Nullable Object> values = new ArrayList<>();
      for (int lastLine = 0;
          in.nextToken() != null;
          lastLine = in.currentTokenLocation().getLineNr()) {
        JsonLocation start = in.currentTokenLocation();
        if (start.getLineNr() == lastLine) {
          throw source.error(
              start.getLineNr(), start.getColumnNr(), "more follows the end of the JSON value");
        }
        values.add(new JsonInput(in, source).value(0));
      }
      boolean wholeList =
          values.size() == 1
              && values.get(0) instanceof List<?> items
              && !items.isEmpty()
              && items.get(0) instanceof Map;
      return values.size() == 1 && (!lines || wholeList) ? values.get(0) : values;
    } catch (JsonProcessingException e) {
      JsonLocation where = requireNonNullElse(e.getLocation(), in.currentLocation());
      throw source.error(where.getLineNr(), where.getColumnNr(), describe(e));
    }
  }

  private static String describe(JsonProcessingException error) {
    String problem = Json.describe(error);
    if (problem.matches("Unexpected character \\('[/#]'.*")) {
      return "JSON has no comments; remove this one";
    }
    return problem.matches("Unexpected character \\('[\\]}]'.*(a value|valid value|field name).*")
        ? problem + "; JSON allows no comma after the last item"
        : problem;
  }

  public static @Nullable Object load(Path plain) throws IOException {
    // Jackson's parser of bytes refuses a key with half a surrogate pair, which the input may have.
    try (JsonParser in = FACTORY.createParser(Files.newBufferedReader(plain))) {
      in.nextToken();
      return new JsonInput(in, null).value(0);
    }
  }

  public static void save(@Nullable Object tree, Path plain) throws IOException {
    try (JsonGenerator out = FACTORY.createGenerator(plain.toFile(), JsonEncoding.UTF8)) {
      write(tree, out);
    }
  }

  private static void write(@Nullable Object node, JsonGenerator out) throws IOException {
    if (node instanceof Map<?, ?> members) {
      out.writeStartObject();
      for (Map.Entry<?, ?> member : members.entrySet()) {
        out.writeFieldName((String) member.getKey());
        write(member.getValue(), out);
      }
      out.writeEndObject();
    } else if (node instanceof List<?> items) {
      out.writeStartArray();
      for (Object item : items) {
        write(item, out);
      }
      out.writeEndArray();
    } else {
      out.writeObject(node);
    }
  }

  private @Nullable Object value(int depth) throws IOException {
    JsonToken token = in.currentToken();
    if (token.isStructStart() && depth >= Reading.DEEPEST && source != null) {
      throw source.tooDeep(line(), column());
    }
    return switch (token) {
      case START_OBJECT -> object(depth);
      case START_ARRAY -> list(depth);
      case VALUE_NUMBER_INT ->
          in.getNumberType() == JsonParser.NumberType.BIG_INTEGER
              ? in.getBigIntegerValue()
              : (Object) in.getLongValue();
      case VALUE_NUMBER_FLOAT ->
          source == null || !Character.isDigit(in.getText().charAt(in.getTextLength() - 1))
              ? in.getDoubleValue()
              : source.decimal(in.getText(), line(), column());
      case VALUE_TRUE, VALUE_FALSE -> in.getBooleanValue();
      case VALUE_NULL -> null;
      default -> in.getText();
    };
  }

  private Object object(int depth) throws IOException {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    for (String key = in.nextFieldName(); key != null; key = in.nextFieldName()) {
      if (source != null && members.containsKey(key)) {
        source.noteRepeatedKey(key, line());
      }
      in.nextToken();
      members.put(key, value(depth + 1));
    }
    return members;
  }

  private Object list(int depth) throws IOException {
    List<@Nullable Object> items = new ArrayList<>();
    while (in.nextToken() != JsonToken.END_ARRAY) {
      items.add(value(depth + 1));
    }
    return items;
  }

  private int line() {
    return in.currentTokenLocation().getLineNr();
  }

  private int column() {
    return in.currentTokenLocation().getColumnNr();
  }
}
