package dev.bakeoff.kind.format.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.api.Codec;
import dev.bakeoff.io.Json;
import dev.bakeoff.kind.format.codec.Codecs;
import dev.bakeoff.kind.format.input.Documents;
import dev.bakeoff.kind.format.input.Reading;
import dev.bakeoff.kind.format.input.Source;
import dev.bakeoff.kind.format.schema.Inference;
import dev.bakeoff.kind.format.tree.Difference;
import dev.bakeoff.mapping.CannotHold;
import dev.bakeoff.testing.Programs;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every built-in codec gives a document back exactly, or says that it cannot hold it. */
class CodecsTest {
  private static List<String> refusers(Object document, boolean omitDefaults) throws Exception {
    List<String> refusers = new ArrayList<>();
    for (Codecs.BuiltIn entry : Codecs.ALL) {
      if (entry.name().endsWith(Codecs.GENERATED)) {
        continue;
      }
      try {
        Codec codec =
            entry.create(
                () -> Inference.of(Collections.singletonList(document), "$", omitDefaults));
        new RoundTripCheck(codec, entry).check(document, () -> "$");
        assertThat(
                Difference.between(document, codec.decode(codec.encode(codec.convert(document)))))
            .as(entry.name())
            .isNull();
      } catch (CannotHold e) {
        refusers.add(entry.name());
      }
    }
    return refusers;
  }

  private static Object read(Path file) {
    return Documents.read(file, new Source(file.toString()), Reading.AUTOMATIC);
  }

  @Provide
  Arbitrary<Object> documents() {
    Arbitrary<String> keys =
        Arbitraries.of(
            "a", "b", "A", "a-b", "a_b", "9z", "", "1", "2", "value", "é", "$ref", "@type");
    Arbitrary<Object> leaves =
        Arbitraries.oneOf(
            Arbitraries.longs(),
            Arbitraries.longs().between(-2, 2),
            Arbitraries.doubles().between(-1e9, 1e9).ofScale(6),
            Arbitraries.of(true, false),
            Arbitraries.strings().withChars("ab \n\"\\:#é中\0").ofMaxLength(4),
            Arbitraries.of("NO", "1e5", "~", "😀"),
            Arbitraries.of(0L).injectNull(1));
    return Arbitraries.recursive(
        () -> leaves,
        inner ->
            Arbitraries.oneOf(
                leaves, inner.list().ofMaxSize(4), Arbitraries.maps(keys, inner).ofMaxSize(4)),
        0,
        4);
  }

  @Property(tries = 300, seed = "1")
  void randomDocumentsComeBackExactly(
      @ForAll("documents") Object document, @ForAll boolean omitDefaults) throws Exception {
    // fastjson2 reads the value of "@type" as text, whatever it is.
    assertThat(refusers(document, omitDefaults))
        .isSubsetOf(Json.line(document).contains("@type") ? List.of("fastjson2") : List.of());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"id\":9007199254740993}",
        "{\"g\":[[1,2],[3]]}",
        "{\"r\":[[7,\"x\"],[8,true]]}",
        "[{\"a\":{}},{\"a\":null},{}]",
        "{\"a-b\":1,\"a_b\":2,\"9z\":3}",
        "{\"t\":[\"a\",null]}",
        "{\"c\":\"NO\",\"s\":\"1e5\"}",
        "null",
        "{}",
        "0"
      })
  void awkwardDocumentsComeBackExactly(String json, @TempDir Path dir) throws Exception {
    assertThat(refusers(read(Files.writeString(dir.resolve("a.json"), json)), false)).isEmpty();
  }

  @Test
  void onlyFormatsWithoutBigIntegersRefuseThem() throws Exception {
    assertThat(refusers(Map.of("n", BigInteger.TWO.pow(64)), false))
        .containsExactly(
            "msgpack", "protobuf", "protobuf-dynamic", "thrift-binary", "thrift-compact", "avro");
    assertThat(refusers(Map.of("n", BigInteger.TWO.pow(63)), false))
        .containsExactly("thrift-binary", "thrift-compact", "avro");
  }

  @ParameterizedTest
  @ValueSource(strings = {"canada.json", "twitter.json", "penguins_raw.csv"})
  void realFilesComeBackExactly(String name) throws Exception {
    assertThat(refusers(read(Programs.publicData(name)), false)).isEmpty();
  }

  @Test
  void everyValidJsonDocumentLoads() throws IOException {
    try (Stream<Path> files = Files.list(Programs.publicData("json-accept"))) {
      assertThat(files.filter(file -> file.toString().endsWith(".json")))
          .hasSize(95)
          .allSatisfy(
              file ->
                  assertThat(
                          Difference.between(
                              read(file),
                              new com.fasterxml.jackson.databind.ObjectMapper()
                                  .readValue(file.toFile(), Object.class)))
                      .isNull());
    }
  }

  @Test
  void differencesAreFoundByValueAndNamedByPath() {
    assertThat(Difference.between(Map.of("a", 1L), Map.of("a", 1.0))).isNull();
    assertThat(
            Difference.between(
                List.of(Map.of("id", 9007199254740993L)),
                List.of(Map.of("id", 9007199254740992.0))))
        .startsWith("[0].id: 9007199254740993 came back as");
    assertThat(Difference.between(Collections.singletonMap("a", null), Map.of()))
        .isEqualTo(".a: it did not come back");
  }
}
