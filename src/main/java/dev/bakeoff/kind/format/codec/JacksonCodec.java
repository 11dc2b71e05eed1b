package dev.bakeoff.kind.format.codec;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.TSFBuilder;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.dataformat.cbor.CBORFactory;
import com.fasterxml.jackson.dataformat.smile.SmileFactory;
import dev.bakeoff.api.Codec;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** JSON, CBOR and Smile through Jackson's untyped binding. */
final class JacksonCodec implements Codec {
  private final ObjectReader reader;
  private final ObjectWriter writer;

  private JacksonCodec(TSFBuilder<?, ?> factory) {
    ObjectMapper mapper =
        new ObjectMapper(
            factory
                .streamReadConstraints(
                    StreamReadConstraints.builder()
                        .maxStringLength(Integer.MAX_VALUE)
                        .maxNameLength(Integer.MAX_VALUE)
                        .build())
                .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
                .build());
    reader = mapper.readerFor(Object.class);
    writer = mapper.writer();
  }

  static Codec json() {
    // By default Jackson escapes an emoji in 12 bytes, where UTF-8 takes 4.
    return new JacksonCodec(
        new JsonFactoryBuilder().enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8));
  }

  static Codec cbor() {
    return new JacksonCodec(CBORFactory.builder());
  }

  static Codec smile() {
    return new JacksonCodec(SmileFactory.builder());
  }

  @Override
  public byte[] encode(@Nullable Object value) throws IOException {
    return writer.writeValueAsBytes(value);
  }

  @Override
  public @Nullable Object decode(byte[] bytes) throws IOException {
    return reader.readValue(bytes);
  }
}
