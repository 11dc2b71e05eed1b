package dev.bakeoff.mapping.proto;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.UnsafeByteOperations;
import dev.bakeoff.io.Json;
import dev.bakeoff.mapping.Misfit;
import dev.bakeoff.mapping.Trees;
import dev.bakeoff.mapping.Values;
import dev.bakeoff.text.BadInput;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns JSON text into the bytes of one type of message, and back. Threads may share it. */
public final class MessageType {
  private static final Pattern WORD_START = Pattern.compile("(?<=\\w)_([a-z\\d])");
  private static final Pattern KEY_END = Pattern.compile("(?<!\\\\)\"\\s*:");
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNestingDepth(200)
                  .build())
          .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
          .build();

  private final Descriptor type;
  private final ProtoFiles files;

  @SuppressWarnings("ThreadLocalUsage") // An encoder has buffers, and belongs to one type.
  private final ThreadLocal<Encoder> encoders;

  private record Encoder(ProtoFit requests, ProtoFit replies, ProtobufCodec codec) {}

  MessageType(Descriptor type, ProtoFiles files) {
    this.type = type;
    this.files = files;
    encoders =
        ThreadLocal.withInitial(
            () ->
                new Encoder(
                    new ProtoFit(files, CallDialect.REQUEST, false),
                    new ProtoFit(files, CallDialect.REPLY, false),
                    new ProtobufCodec(ProtoTypes.of(type))));
  }

  /** No text at all is an empty message. Throws {@link BadInput} with the path of a misfit. */
  public byte[] encode(byte[] json) {
    try {
      List<@Nullable Object> values = values(json);
      if (values.size() > 1) {
        throw new BadInput("more follows the first JSON value, and a call sends one message");
      }
      Encoder encoder = encoders.get();
      return values.isEmpty() && WellKnownTypes.hasOwnForm(type)
          ? new byte[0]
          : encoder.codec.encode(
              encoder.requests.document(type, values.isEmpty() ? Map.of() : values.get(0)));
    } catch (Misfit e) {
      throw new BadInput(String.valueOf(e.at(Trees.ROOT).getMessage()));
    } catch (IOException e) {
      throw notJson(e);
    }
  }

  private static List<@Nullable Object> values(byte[] json) throws IOException {
    List<@Nullable Object> values = new ArrayList<>(1);
    try (JsonParser in = JSON.createParser(json)) {
      while (in.nextToken() != null) {
        values.add(CallDialect.tree(in));
      }
    }
    return values;
  }

  private static BadInput notJson(IOException e) {
    return new BadInput(
        "not JSON: "
            + (e instanceof JsonProcessingException json ? Json.describe(json) : e.getMessage()));
  }

  /**
   * The one text of all replies that map to the same messages. A stream may come as JSON Lines or
   * as a list, and becomes a list. Throws {@link BadInput} with the path of a misfit.
   */
  byte[] comparable(byte[] json, boolean isStream) {
    ByteArrayOutputStream text = new ByteArrayOutputStream(json.length);
    Encoder encoder = encoders.get();
    try (JsonGenerator out = JSON.createGenerator(text)) {
      List<@Nullable Object> values = values(json);
      Object whole = values.size() == 1 ? values.get(0) : values;
      MessageWriter writer = new MessageWriter(out, files, false);
      if (isStream) {
        boolean isList = whole instanceof List && !WellKnownTypes.hasOwnForm(type);
        out.writeStartArray();
        for (Object each :
            Values.list(isList ? whole : values, item -> encoder.replies.message(type, item))) {
          writer.write(type, UnsafeByteOperations.unsafeWrap(encoder.codec.encode(each)));
        }
        out.writeEndArray();
      } else {
        Object fitted = values.isEmpty() ? Map.of() : encoder.replies.document(type, whole);
        writer.write(type, UnsafeByteOperations.unsafeWrap(encoder.codec.encode(fitted)));
      }
    } catch (Misfit e) {
      throw new BadInput(String.valueOf(e.at(Trees.ROOT).getMessage()));
    } catch (IOException e) {
      throw notJson(e);
    }
    return text.toByteArray();
  }

  /** A path of fields as JSON spells it, such as {@code orderId} for {@code order_id}. */
  public static String inJsonNames(String path) {
    return WORD_START.matcher(path).replaceAll(start -> start.group(1).toUpperCase(Locale.ROOT));
  }

  /**
   * Text that was copied from grpcurl, as {@link #json} would spell it. Only the end of a key shows
   * which spaces lie outside quotes, so text without one keeps them all.
   */
  public static String asInReply(String copied) {
    String text = copied.replace("\\u003c", "<").replace("\\u003e", ">").replace("\\u0026", "&");
    Matcher key = KEY_END.matcher(text);
    if (!key.find()) {
      return text;
    }
    String before = text.substring(0, key.start()).replaceAll("\\\\.", "");
    boolean inQuotes = before.chars().filter(each -> each == '"').count() % 2 == 0;
    boolean isEscaped = false;
    StringBuilder kept = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char each = text.charAt(i);
      inQuotes ^= each == '"' && !isEscaped;
      isEscaped = each == '\\' && !isEscaped;
      if (!inQuotes && each == '{' && kept.toString().endsWith("}")) {
        // Each message of a stream has its own line.
        kept.append('\n');
      }
      if (inQuotes || !Character.isWhitespace(each)) {
        kept.append(each);
      }
    }
    return kept.toString();
  }

  public String name() {
    return type.getFullName();
  }

  /**
   * One line, without its line break. Fields at their defaults are written too, so that a capture
   * finds a 0.
   *
   * @throws IOException if the bytes are no message of this type
   */
  public byte[] json(ByteBuffer message) throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream(64 + 2 * message.remaining());
    try (JsonGenerator out = JSON.createGenerator(text)) {
      ByteString bytes = UnsafeByteOperations.unsafeWrap(message);
      new MessageWriter(out, files, true).write(type, bytes);
    }
    return text.toByteArray();
  }
}
