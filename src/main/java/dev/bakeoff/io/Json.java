package dev.bakeoff.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.jr.ob.JSON;
import com.fasterxml.jackson.jr.ob.JSON.Feature;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads records as JSON. It uses jackson-jr, which starts much sooner than databind.
 *
 * <p>A record's components are its fields, in order and in snake_case unless it is inside a {@link
 * CamelCase} class. Since "case" is a Java keyword, {@code caseIndex} stands for it. Enums are
 * lower-case words, whole doubles have no fraction, and NaN is null. A null is written unless the
 * field is {@link OmitIfEmpty}. {@link RecordReader} has the rules for reading.
 */
public final class Json {
  private static final JSON JACKSON =
      JSON.builder()
          .enable(Feature.WRITE_NULL_PROPERTIES)
          .disable(Feature.FAIL_ON_DUPLICATE_MAP_KEYS, Feature.USE_DEFERRED_MAPS)
          .register(JsonConventions.extension())
          .build();

  private Json() {}

  /** One line, without its line break. */
  public static String line(@Nullable Object value) {
    return write(JACKSON, value);
  }

  /** Like {@link #line}, but fields and map entries that hold null are left out. */
  public static String lineWithoutNulls(Object value) {
    return write(JACKSON.without(Feature.WRITE_NULL_PROPERTIES), value);
  }

  /** Indented, with a final line break. */
  public static String pretty(@Nullable Object value) {
    return write(JACKSON.with(Feature.PRETTY_PRINT_OUTPUT), value) + "\n";
  }

  private static String write(JSON jackson, @Nullable Object value) {
    try {
      // Only the writer of bytes escapes a lone surrogate, which UTF-8 cannot hold.
      return new String(jackson.asBytes(value), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Reads exactly one record.
   *
   * @throws BadInput if the text is not JSON, or a field is missing or has the wrong type
   */
  public static <T extends Record> T read(String text, Class<T> type) {
    return type.cast(requireNonNull(readOne(text, type)));
  }

  /** Works out how to read this type of record, which otherwise delays the first {@link #read}. */
  public static void prepare(Class<? extends Record> type) {
    try {
      JACKSON.listOfFrom(type, "[]");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads exactly one value of any shape, such as another tool's results. */
  public static Node parse(String text) {
    return new Node("the top", readOne(text, Object.class));
  }

  private static @Nullable Object readOne(String text, Class<?> type) {
    try (JsonParser in = JACKSON.getStreamingFactory().createParser(text)) {
      if (in.nextToken() == null) {
        throw new BadInput("not JSON: it is empty");
      }
      Object value = JACKSON.beanFrom(type, in);
      if (in.nextToken() != null) {
        throw new BadInput("not JSON: more follows the first value");
      }
      return value;
    } catch (JsonProcessingException e) {
      throw new BadInput(
          describe(e).contains("end-of-input")
              ? "the JSON is cut short"
              : "not JSON: " + describe(e));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Jackson's complaint without its advice to programmers. */
  public static String describe(JsonProcessingException e) {
    return e.getOriginalMessage()
        .replaceFirst(
            "(?s)(: enable `| \\((start marker|for \\w+ starting|not recognized)|: was expecting"
                + " \\(JSON|, from `|\\n"
                + ").*",
            "");
  }
}
