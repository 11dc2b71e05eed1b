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
import dev.bakeoff.text.BadInput;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns JSON text into the bytes of one type of message, and back. Threads may share it. */
public final class MessageType {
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

  private record Encoder(ProtoFit fit, ProtobufCodec codec) {}

  MessageType(Descriptor type, ProtoFiles files) {
    this.type = type;
    this.files = files;
    encoders =
        ThreadLocal.withInitial(
            () ->
                new Encoder(
                    new ProtoFit(files, new CallDialect(), false),
                    new ProtobufCodec(ProtoTypes.of(type))));
  }

  /** No text at all is an empty message. Throws {@link BadInput} with the path of a misfit. */
  public byte[] encode(byte[] json) {
    try (JsonParser in = JSON.createParser(json)) {
      if (in.nextToken() == null) {
        return WellKnownTypes.hasOwnForm(type) ? new byte[0] : encodeTree(Map.of());
      }
      Object tree = CallDialect.tree(in);
      if (in.nextToken() != null) {
        throw new BadInput("more follows the message's JSON, and a call sends one message");
      }
      return encodeTree(tree);
    } catch (Misfit e) {
      throw new BadInput(String.valueOf(e.at(Trees.ROOT).getMessage()));
    } catch (JsonProcessingException e) {
      throw new BadInput("the message is not JSON: " + Json.describe(e));
    } catch (IOException e) {
      throw BadInput.cannot("read the message", e);
    }
  }

  private byte[] encodeTree(@Nullable Object tree) throws IOException {
    Encoder encoder = encoders.get();
    return encoder.codec.encode(encoder.fit.message(type, tree));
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
