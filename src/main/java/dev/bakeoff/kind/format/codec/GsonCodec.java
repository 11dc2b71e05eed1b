package dev.bakeoff.kind.format.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.stream.JsonReader;
import dev.bakeoff.api.Codec;
import dev.bakeoff.mapping.Trees;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * JSON through Gson. It works on characters, so converting to and from UTF-8 counts in its time.
 */
final class GsonCodec implements Codec {
  private static final int DIGITS_IN_ANY_LONG = 18;

  private final Gson gson =
      new GsonBuilder()
          .serializeNulls()
          .disableHtmlEscaping()
          .setObjectToNumberStrategy(GsonCodec::exactNumber)
          .create();
  private final StringBuilder text = new StringBuilder();

  /** Keeps integers exact, where Gson's default would make every number a double. */
  private static Number exactNumber(JsonReader in) throws IOException {
    String number = in.nextString();
    if (number.indexOf('.') >= 0 || number.indexOf('E') >= 0) {
      return Double.valueOf(number);
    }
    return number.length() <= DIGITS_IN_ANY_LONG
        ? (Number) Long.valueOf(number)
        : Trees.integer(new BigInteger(number));
  }

  @Override
  public byte[] encode(@Nullable Object value) {
    text.setLength(0);
    gson.toJson(value, text);
    return text.toString().getBytes(UTF_8);
  }

  @Override
  public @Nullable Object decode(byte[] bytes) {
    JsonReader in = gson.newJsonReader(new StringReader(new String(bytes, UTF_8)));
    in.setNestingLimit(Integer.MAX_VALUE);
    return gson.fromJson(in, Object.class);
  }
}
