package dev.bakeoff.kind.format.tasks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.api.Codec;
import dev.bakeoff.kind.format.codec.Codecs;
import dev.bakeoff.kind.format.codec.Compressor;
import dev.bakeoff.kind.format.schema.Inference;
import dev.bakeoff.mapping.CannotHold;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** Only a known limit makes a built-in codec unsupported; anything else is a failure. */
class RoundTripCheckTest {
  private static final List<Codecs.BuiltIn> WITHOUT_CODE =
      Codecs.ALL.stream().filter(entry -> !entry.name().endsWith(Codecs.GENERATED)).toList();

  private static Codec create(Codecs.BuiltIn entry, Object document) throws Exception {
    return entry.create(() -> Inference.of(List.of(document), "$", false));
  }

  private static void checkWithBug(Codecs.BuiltIn entry, UnaryOperator<byte[]> bug)
      throws Exception {
    Object document = List.of("abc");
    Compressor buggy =
        new Compressor() {
          @Override
          public byte[] compress(byte[] bytes) {
            return bytes;
          }

          @Override
          public byte[] decompress(byte[] bytes) {
            return bug.apply(bytes);
          }
        };
    new RoundTripCheck(new Pipeline(null, create(entry, document), buggy), entry)
        .check(document, () -> "$");
  }

  @Test
  void anExceptionThatNoLimitExplainsIsAFailure() {
    for (Codecs.BuiltIn entry : WITHOUT_CODE) {
      RuntimeException bug = new IllegalArgumentException("a bug");
      assertThatThrownBy(
              () ->
                  checkWithBug(
                      entry,
                      bytes -> {
                        throw bug;
                      }))
          .as(entry.name())
          .isSameAs(bug);
    }
  }

  @Test
  void aChangeThatBakeoffMadeIsAFailure() {
    for (Codecs.BuiltIn entry : WITHOUT_CODE) {
      assertThatThrownBy(
              () ->
                  checkWithBug(
                      entry,
                      bytes ->
                          new String(bytes, ISO_8859_1).replace("abc", "xyz").getBytes(ISO_8859_1)))
          .as(entry.name())
          .hasMessage("a bug in Bakeoff changed the data: $[0]: \"abc\" came back as \"xyz\"");
    }
  }

  private static List<String> refusers(Object value) throws Exception {
    Object document = List.of(value);
    List<String> refusers = new ArrayList<>();
    for (Codecs.BuiltIn entry : WITHOUT_CODE) {
      try {
        new RoundTripCheck(create(entry, document), entry).check(document, () -> "$");
      } catch (CannotHold e) {
        assertThat(e.getMessage()).startsWith("$[");
        refusers.add(entry.name());
      }
    }
    return refusers;
  }

  @Test
  void knownLimitsAreUnsupported() throws Exception {
    assertThat(refusers(Double.NaN)).containsExactly("jackson", "gson", "fastjson2");
    assertThat(refusers(BigInteger.TWO.pow(63).not())).contains("msgpack", "avro");
    assertThat(refusers("a\uD800")).contains("cbor", "protobuf").doesNotContain("java");
    assertThat(refusers(Map.of("\uDC00", 1L))).contains("smile", "msgpack");
  }
}
